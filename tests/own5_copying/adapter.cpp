#include "adapter.hpp"

#include <type_traits>
#include <utility>

#include "buffer.hpp"

namespace lifespan::buffer_adapter {
namespace {

template <class B>
concept HasCells = requires(B& buffer, const B& constant, std::size_t n) {
  B(n);
  constant.size();
  buffer[n].value = constant[n].value;
};

template <class B>
concept Swaps = requires(B& buffer) {
  buffer.swap(buffer);
};

template <class B>
struct Calls {
  static B& at(void* buffer) { return *static_cast<B*>(buffer); }
  static const B& at(const void* buffer) { return *static_cast<const B*>(buffer); }

  static void* make(std::size_t size) { return new B(size); }
  static void destroy(void* buffer) { delete &at(buffer); }
  static std::size_t size(const void* buffer) { return at(buffer).size(); }
  static int read(const void* buffer, std::size_t index) { return at(buffer)[index].value; }
  static void write(void* buffer, std::size_t index, int value) { at(buffer)[index].value = value; }
  static void* copy(const void* source) { return new B(at(source)); }
  static void* move(void* source) { return new B(std::move(at(source))); }
  static bool copy_assign(void* target, const void* source) {
    return assign(at(target), at(source));
  }
  static bool move_assign(void* target, void* source) {
    return assign(at(target), std::move(at(source)));
  }
  static void swap(void* first, void* second) { at(first).swap(at(second)); }

  template <class Source>
  static bool assign(B& target, Source&& source) {
    if constexpr (std::is_lvalue_reference_v<decltype(target = std::forward<Source>(source))>) {
      return &(target = std::forward<Source>(source)) == &target;
    } else {
      target = std::forward<Source>(source);
      return false;
    }
  }

  static consteval Operations operations() {
    Operations found{};
    if constexpr (HasCells<B>) {
      found.make = make;
      found.destroy = destroy;
      found.size = size;
      found.read = read;
      found.write = write;
    }
    if constexpr (std::is_copy_constructible_v<B>) found.copy = copy;
    if constexpr (std::is_move_constructible_v<B>) found.move = move;
    if constexpr (std::is_copy_assignable_v<B>) found.copy_assign = copy_assign;
    if constexpr (std::is_move_assignable_v<B>) found.move_assign = move_assign;
    if constexpr (Swaps<B>) {
      found.swap = swap;
      found.swap_is_noexcept = noexcept(std::declval<B&>().swap(std::declval<B&>()));
    }
    found.move_is_noexcept = std::is_nothrow_move_constructible_v<B>;
    found.move_assign_is_noexcept = std::is_nothrow_move_assignable_v<B>;
    return found;
  }
};

}  // namespace

const Operations can = Calls<Buffer>::operations();

}  // namespace lifespan::buffer_adapter
