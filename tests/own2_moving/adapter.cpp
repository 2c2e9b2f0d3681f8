#include "adapter.hpp"

#include <concepts>
#include <cstdlib>
#include <memory>
#include <type_traits>
#include <utility>

#include "unique_fd.hpp"

namespace lifespan::own2 {
namespace {

// Templates, so that what the class lacks is never compiled.
template <class U>
concept Made = std::is_default_constructible_v<U> && std::is_constructible_v<U, int>;
template <class U>
concept Gets = std::convertible_to<decltype(std::declval<const U&>().get()), int>;
template <class U>
concept Releases = std::convertible_to<decltype(std::declval<U&>().release()), int>;

template <class U, class... Arguments>
U made_from(Arguments&&... arguments) {
  if constexpr (std::is_constructible_v<U, Arguments...>)
    return U(std::forward<Arguments>(arguments)...);
  std::abort();
}

struct Unwritten {};
using Held = std::conditional_t<Made<UniqueFd>, UniqueFd, Unwritten>;

template <class U>
bool assign(U& to, U& from) {
  if constexpr (std::is_move_assignable_v<U>) {
    if constexpr (std::is_same_v<decltype(to = std::move(from)), U&>) {
      return std::addressof(to = std::move(from)) == std::addressof(to);
    } else {
      to = std::move(from);
    }
  }
  return false;
}

template <class U>
int get_from(const U& owner) {
  if constexpr (Gets<U>) return owner.get();
  return -1;
}

template <class U>
int release_from(U& owner) {
  if constexpr (Releases<U>) return owner.release();
  return -1;
}

}  // namespace

const Abilities can{.construct = Made<UniqueFd>,
                    .convert_implicitly = std::is_convertible_v<int, UniqueFd>,
                    .get = Gets<UniqueFd>,
                    .release = Releases<UniqueFd>,
                    .copy_construct = std::is_copy_constructible_v<UniqueFd> ||
                                      std::is_constructible_v<UniqueFd, UniqueFd&>,
                    .copy_assign = std::is_copy_assignable_v<UniqueFd> ||
                                   std::is_assignable_v<UniqueFd&, UniqueFd&>,
                    .move_construct = std::is_move_constructible_v<UniqueFd>,
                    .move_assign = std::is_move_assignable_v<UniqueFd>,
                    .move_construct_noexcept = std::is_nothrow_move_constructible_v<UniqueFd>,
                    .move_assign_noexcept = std::is_nothrow_move_assignable_v<UniqueFd>};

struct Box {
  Held owner;
};

Box* construct() { return new Box{made_from<Held>()}; }
Box* construct(int number) { return new Box{made_from<Held>(number)}; }
Box* move_construct(Box& from) { return new Box{made_from<Held>(std::move(from.owner))}; }
bool move_assign(Box& to, Box& from) { return assign(to.owner, from.owner); }
int get(const Box& box) { return get_from(box.owner); }
int release(Box& box) { return release_from(box.owner); }
void destroy(Box* box) { delete box; }

}  // namespace lifespan::own2
