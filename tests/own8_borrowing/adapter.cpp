#include "adapter.hpp"

#include <concepts>
#include <type_traits>
#include <utility>

#include "borrow_playlist.hpp"

namespace lifespan::playlist_adapter {
namespace {

template <class T>
concept Text = std::convertible_to<T, std::string_view>;

template <class P>
concept HasTitles = requires(const P& list) {
  new P;
  { list.size() } -> std::convertible_to<std::size_t>;
  { list.title(std::size_t()) } -> Text;
};

template <class P>
concept AddsAnyText = requires(P& list, std::string& named, const std::string& constant,
                               std::string_view view, const char* c_string) {
  list.add(named);
  list.add(constant);
  list.add(std::move(named));
  list.add(view);
  list.add(c_string);
  list.add(list.title(std::size_t()));
};

template <class P>
concept GivesFirst = requires(P& list) {
  { list.take_first() } -> Text;
};

template <class P>
concept Repeats = requires(P& list) {
  list.repeat();
};

template <class P>
concept ShowsCover = requires(const P& list) {
  { list.cover() } -> std::convertible_to<const Cover*>;
};

template <class P, class Argument>
concept TakesCover = requires(P& list) {
  list.set_cover(std::declval<Argument>());
};

template <class P>
struct Calls {
  static P& at(void* list) { return *static_cast<P*>(list); }
  static const P& at(const void* list) { return *static_cast<const P*>(list); }

  static void* make() { return new P; }
  static void destroy(void* list) { delete &at(list); }
  static std::size_t size(const void* list) { return at(list).size(); }

  // An add() may return anything, even something [[nodiscard]].
  template <class Title>
  static void add(void* list, Title title) {
    static_cast<void>(at(list).add(title));
  }
  static void add_temporary(void* list, std::string& title) {
    static_cast<void>(at(list).add(std::move(title)));
  }
  static void add_own(void* list, std::size_t index) {
    static_cast<void>(at(list).add(at(list).title(index)));
  }

  static std::string title(const void* list, std::size_t index, std::size_t other) {
    const auto& loan = at(list).title(index);
    static_cast<void>(at(list).title(other));
    return std::string(std::string_view(loan));
  }

  static bool lends(const void* list, std::size_t index) {
    const auto& first = at(list).title(index);
    const auto& second = at(list).title(index);
    return std::string_view(first).data() == std::string_view(second).data();
  }

  static std::string take_first(void* list) {
    return std::string(std::string_view(at(list).take_first()));
  }
  static void repeat(void* list) { at(list).repeat(); }
  static void set_cover(void* list, std::unique_ptr<Cover>& cover) {
    at(list).set_cover(std::move(cover));
  }
  static const Cover* cover(const void* list) { return at(list).cover(); }

  static consteval Operations operations() {
    Operations found{};
    if constexpr (HasTitles<P>) {
      found.make = make;
      found.destroy = destroy;
      found.size = size;
      found.title = title;
      found.lends = lends;
    }
    if constexpr (AddsAnyText<P>) {
      found.add_string = add<std::string&>;
      found.add_constant = add<const std::string&>;
      found.add_temporary = add_temporary;
      found.add_view = add<std::string_view>;
      found.add_c_string = add<const char*>;
      found.add_own = add_own;
    }
    if constexpr (GivesFirst<P>) {
      // What has no destructor to run, such as a reference or a view, has no text to free.
      found.first_is_owned =
          !std::is_trivially_destructible_v<decltype(std::declval<P&>().take_first())>;
      found.take_first = take_first;
    }
    if constexpr (Repeats<P>) found.repeat = repeat;
    if constexpr (ShowsCover<P>) found.cover = cover;
    found.takes_raw_pointer = TakesCover<P, Cover*>;
    found.takes_shared_ptr = TakesCover<P, std::shared_ptr<Cover>>;
    found.takes_named_unique_ptr = TakesCover<P, std::unique_ptr<Cover>&>;
    if constexpr (TakesCover<P, std::unique_ptr<Cover>>) found.set_cover = set_cover;
    return found;
  }
};

}  // namespace

const Operations can = Calls<Playlist>::operations();

}  // namespace lifespan::playlist_adapter
