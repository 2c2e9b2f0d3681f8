// Step own8: borrowing. Read docs/ownership/own8_borrowing.md first.
//
// A Playlist starts empty, and size() const counts its titles.
//   - add(title) appends a title, and keeps text of its own. It takes a std::string, a
//     std::string_view or a C string, and leaves a named one unchanged.
//   - The title given to add() may be one that this playlist has lent.
//   - title(index) const lends the playlist's own text, and makes no copy. The loan is good until
//     the playlist next changes.
//   - take_first() removes the first title and returns it. The result owns its text.
//   - repeat() appends a copy of each title, in order.
//   - set_cover(cover) takes a std::unique_ptr<Cover> that the caller gives up. A call with a raw
//     pointer, a std::shared_ptr, or a named std::unique_ptr without std::move does not compile.
//   - cover() const lends that same Cover, or gives null if there is none. A cover is destroyed
//     when it is replaced, or with the playlist.
// A title comes out as anything that converts to std::string_view. It may hold any byte, even zero.
// Nobody asks for a title that is not there.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "given/cover.hpp"

namespace lifespan {

class Playlist {
 public:
  std::size_t size() const { return titles_.size(); }

  // TODO: all of this compiles. Decide who owns what, and change the types to say so.
  void add(std::string_view title) { titles_.emplace_back(title); }

  std::string title(std::size_t index) const { return std::string(titles_[index]); }

  std::string_view take_first() {
    const std::string_view first = titles_.front();
    titles_.erase(titles_.begin());
    return first;
  }

  // TODO: what does this loop borrow?
  void repeat() {
    for (const auto& each : titles_) titles_.push_back(each);
  }

  void set_cover(Cover* cover) { cover_ = cover; }
  const Cover* cover() const { return cover_; }

 private:
  std::vector<std::string_view> titles_;
  Cover* cover_ = nullptr;
};

}  // namespace lifespan
