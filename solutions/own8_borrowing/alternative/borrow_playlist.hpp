#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "given/cover.hpp"

namespace lifespan {

class Playlist {
 public:
  std::size_t size() const { return titles_.size(); }

  // Whatever it is given becomes a string first.
  template <class Text>
  void add(Text&& title) {
    titles_.push_back(std::string(std::forward<Text>(title)));
  }

  const std::string& title(std::size_t index) const { return titles_.at(index); }

  std::string take_first() {
    std::string first;
    first.swap(titles_.front());
    titles_.pop_front();
    return first;
  }

  void repeat() {
    const std::deque<std::string> once = titles_;
    titles_.insert(titles_.end(), once.begin(), once.end());
  }

  void set_cover(std::unique_ptr<Cover>&& cover) { cover_ = std::move(cover); }
  Cover* cover() const { return cover_.get(); }

 private:
  std::deque<std::string> titles_;
  std::unique_ptr<Cover> cover_;
};

}  // namespace lifespan
