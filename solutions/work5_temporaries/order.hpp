#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lifespan {

class Order {
 public:
  explicit Order(std::vector<std::string> items) : items_(std::move(items)) {}

  const std::vector<std::string>& items() const& { return items_; }
  // By value: a reference of any kind would point into an order that is about to die.
  std::vector<std::string> items() && { return std::move(items_); }

  // A copy, since either text may belong to a temporary.
  std::string first_or(const std::string& fallback) const {
    return items_.empty() ? fallback : items_.front();
  }

 private:
  std::vector<std::string> items_;
};

// As much as fits on a label.
inline std::string_view shortened(std::string_view text) { return text.substr(0, 24); }

inline std::string label(const Order& order) {
  const std::string whole = "Parcel: " + order.first_or("nothing");  // Named, to outlive the view.
  const std::string_view text = shortened(whole);
  return '[' + std::string(text) + ']';
}

}  // namespace lifespan
