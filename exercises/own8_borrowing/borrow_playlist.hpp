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

  // The text is copied before the vector grows, since `title` may point into it.
  void add(std::string_view title) {
    std::string copy(title);
    titles_.push_back(std::move(copy));
  }

  // Good until the playlist next changes.
  std::string_view title(std::size_t index) const { return titles_[index]; }

  // By value: after the erase there is nothing left to lend.
  std::string take_first() {
    std::string first = std::move(titles_.front());
    titles_.erase(titles_.begin());
    return first;
  }

  // An index stays good when the vector grows, and an iterator does not.
  void repeat() {
    const std::size_t count = titles_.size();
    for (std::size_t index = 0; index < count; ++index) add(titles_[index]);
  }

  void set_cover(std::unique_ptr<Cover> cover) { cover_ = std::move(cover); }
  const Cover* cover() const { return cover_.get(); }

 private:
  std::vector<std::string> titles_;
  std::unique_ptr<Cover> cover_;
};

}  // namespace lifespan
