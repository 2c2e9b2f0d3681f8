// The callers of the learner's Order. Only adapter.cpp includes order.hpp, so a save does not
// recompile the tests.
#pragma once

#include <string>
#include <vector>

namespace lifespan::work5 {

using Items = std::vector<std::string>;

struct Loans {
  Items first;
  Items second;
  bool are_the_same_objects;
};

Loans borrow_twice(const Items& items, bool is_const);
Items loop_over_a_temporary(const Items& items);
Items keep_the_items_of_a_temporary(const Items& items);
bool a_temporary_hands_over_its_own(const Items& items);

enum class Fallback { named, temporary, in_quotes };

struct First {
  std::string text;
  bool changed_something;
};

// A fallback in quotes is always "nothing at all has been ordered".
First first_of_a_named_order(const Items& items, Fallback kind, const std::string& fallback);
First first_of_a_temporary(const Items& items, Fallback kind, const std::string& fallback);

std::string label_of(const Items& items);

}  // namespace lifespan::work5
