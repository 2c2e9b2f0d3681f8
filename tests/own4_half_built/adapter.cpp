#include "adapter.hpp"

#include <concepts>
#include <type_traits>
#include <utility>

#include "mapped_file.hpp"

namespace lifespan::own4 {
namespace {

// Templates, so that what the class lacks is never compiled.
template <class M>
concept Made = std::is_constructible_v<M, const std::string&, const Check&>;
template <class M>
concept Shows = std::convertible_to<decltype(std::declval<const M&>().text()), std::string_view> &&
    std::convertible_to<decltype(std::declval<const M&>().descriptor()), int>;

struct Unwritten {
  Unwritten(const std::string& /*path*/, const Check& /*check*/) {}
};

template <class M>
std::string_view text_in(const M& file) {
  if constexpr (Shows<M>) return file.text();
  return {};
}

template <class M>
int descriptor_in(const M& file) {
  if constexpr (Shows<M>) return file.descriptor();
  return -1;
}

}  // namespace

const Abilities can{
    .construct = Made<MappedFile>,
    .show = Shows<MappedFile>,
    .copy = std::is_constructible_v<MappedFile, MappedFile&> ||
            std::is_assignable_v<MappedFile&, MappedFile&>,
    .move = std::is_move_constructible_v<MappedFile> || std::is_move_assignable_v<MappedFile>};

struct Box {
  Box(const std::string& path, const Check& check) : file(path, check) {}
  std::conditional_t<Made<MappedFile>, MappedFile, Unwritten> file;
};

Box* construct(const std::string& path, const Check& check) { return new Box(path, check); }
std::string_view text(const Box& box) { return text_in(box.file); }
int descriptor(const Box& box) { return descriptor_in(box.file); }
void destroy(Box* box) { delete box; }

}  // namespace lifespan::own4
