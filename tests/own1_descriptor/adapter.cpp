#include "adapter.hpp"

#include <concepts>
#include <type_traits>

#include "descriptor.hpp"

namespace lifespan::own1 {
namespace {

// Templates, so that what the class lacks is never compiled.
template <class D>
concept Made = requires(const std::string& path, int flags) {
  D(path, flags);
};
template <class D>
concept Gets = std::convertible_to<decltype(std::declval<const D&>().get()), int>;
template <class D>
concept Closes = requires(D& descriptor) {
  descriptor.close();
};

struct Unwritten {
  Unwritten(const std::string& /*path*/, int /*flags*/) {}
};

template <class D>
int get_from(const D& descriptor) {
  if constexpr (Gets<D>) return descriptor.get();
  return -1;
}

template <class D>
void call_close(D& descriptor) {
  if constexpr (Closes<D>) descriptor.close();
}

}  // namespace

const Abilities can{
    .construct = Made<Descriptor>,
    .get = Gets<Descriptor>,
    .close = Closes<Descriptor>,
    .copy_construct = std::is_copy_constructible_v<Descriptor> ||
                      std::is_constructible_v<Descriptor, Descriptor&>,
    .copy_assign =
        std::is_copy_assignable_v<Descriptor> || std::is_assignable_v<Descriptor&, Descriptor&>,
    .move = std::is_move_constructible_v<Descriptor> || std::is_move_assignable_v<Descriptor>};

struct Box {
  Box(const std::string& path, int flags) : descriptor(path, flags) {}
  std::conditional_t<Made<Descriptor>, Descriptor, Unwritten> descriptor;
};

Box* construct(const std::string& path, int flags) { return new Box(path, flags); }
int get(const Box& box) { return get_from(box.descriptor); }
void close_early(Box& box) { call_close(box.descriptor); }
void destroy(Box* box) { delete box; }

}  // namespace lifespan::own1
