// The code that calls yours. A sanitizer's report may name these lines. They are all within the
// contract, so whatever dangles here was lent by order.hpp.
#include "adapter.hpp"

#include <string_view>
#include <utility>

#include "order.hpp"

// It would point at the caller, and the mistake is in the function that is called.
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 13
#pragma GCC diagnostic ignored "-Wdangling-reference"
#endif

namespace lifespan::work5 {
namespace {

Order load_order(const Items& items) { return Order(Items(items)); }

template <class Range>
Items copy_of(const Range& range) {
  Items copy;
  for (const auto& item : range) copy.emplace_back(item);
  return copy;
}

template <class NamedOrder>
Loans borrow_twice_from(NamedOrder& order) {
  const auto& first = order.items();
  const auto& second = order.items();
  const bool has_items = first.begin() != first.end() && second.begin() != second.end();
  return {copy_of(first), copy_of(second), !has_items || &*first.begin() == &*second.begin()};
}

// `order` gives a named order or a temporary one.
template <class GiveOrder>
First first_of(GiveOrder order, Fallback kind, const std::string& fallback) {
  if (kind == Fallback::in_quotes) {
    const auto& first = order().first_or("nothing at all has been ordered");
    return {std::string(first), false};
  }
  if (kind == Fallback::temporary) {
    const auto& first = order().first_or(std::string(fallback));
    return {std::string(first), false};
  }
  std::string named;
  named += fallback;
  const auto& first = order().first_or(named);
  return {std::string(first), named != fallback};
}

}  // namespace

Loans borrow_twice(const Items& items, bool is_const) {
  Order order = load_order(items);
  return is_const ? borrow_twice_from(std::as_const(order)) : borrow_twice_from(order);
}

Items loop_over_a_temporary(const Items& items) {
  Items seen;
  for (const auto& item : load_order(items).items()) seen.emplace_back(item);
  return seen;
}

Items keep_the_items_of_a_temporary(const Items& items) {
  const auto& kept = load_order(items).items();
  return copy_of(kept);
}

bool a_temporary_hands_over_its_own(const Items& items) {
  Order order = load_order(items);
  const auto& lent = order.items();
  if (lent.begin() == lent.end()) return false;
  // The text is long, so it stays where it is if its string is moved.
  const void* const text = std::string_view(*lent.begin()).data();
  const auto& taken = std::move(order).items();
  return taken.begin() != taken.end() && std::string_view(*taken.begin()).data() == text;
}

First first_of_a_named_order(const Items& items, Fallback kind, const std::string& fallback) {
  Order order = load_order(items);
  First first = first_of([&]() -> Order& { return order; }, kind, fallback);
  const First again = first_of([&]() -> const Order& { return order; }, kind, fallback);
  first.changed_something |= again.text != first.text || copy_of(order.items()) != items;
  return first;
}

First first_of_a_temporary(const Items& items, Fallback kind, const std::string& fallback) {
  return first_of([&] { return load_order(items); }, kind, fallback);
}

std::string label_of(const Items& items) {
  const Order order = load_order(items);
  const auto& text = label(order);
  return std::string(text);
}

}  // namespace lifespan::work5
