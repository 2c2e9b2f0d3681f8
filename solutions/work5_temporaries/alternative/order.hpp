#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lifespan {

// It lends a span, takes its fallback as a view, and makes the label with no view at all.
class Order {
 public:
  explicit Order(std::vector<std::string> items) { items_.swap(items); }

  std::span<const std::string> items() const& { return items_; }
  std::vector<std::string> items() && { return std::exchange(items_, {}); }

  std::string first_or(std::string_view fallback) const {
    if (items_.empty()) return std::string(fallback);
    return items_[0];
  }

 private:
  std::vector<std::string> items_;
};

inline std::string label(const Order& order) {
  return ("[Parcel: " + order.first_or("nothing")).substr(0, 25) + "]";
}

}  // namespace lifespan
