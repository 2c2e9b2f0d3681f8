#include "support/choices.hpp"

#include "support/quiet.hpp"
#include "support/record.hpp"
#include "support/unhooked.hpp"

namespace support {

int Choices::choose(int count) {
  const Unhooked unhooked;
  if (choices_.size() == counts_.size()) choices_.push_back(0);
  counts_.push_back(count);
  return choices_[counts_.size() - 1] % count;
}

const Choices::Operation* Choices::choose(const std::vector<Operation>& operations) {
  const Unhooked unhooked;
  std::vector<const Operation*> possible;
  possible.reserve(operations.size());
  for (const Operation& operation : operations) {
    if (operation.is_possible) possible.push_back(&operation);
  }
  return possible.empty() ? nullptr : possible[choose(static_cast<int>(possible.size()))];
}

// Like an odometer: the last choice that has another value takes it, and later ones start again.
bool Choices::advance() {
  while (choices_.size() > counts_.size()) choices_.pop_back();
  while (!choices_.empty() && ++choices_.back() >= counts_[choices_.size() - 1])
    choices_.pop_back();
  counts_.clear();
  return !choices_.empty();
}

bool every_combination(const std::function<void(Choices&)>& run, int& runs) {
  const int failed_before = this_test().failed;
  Choices choices;
  do {
    const Quiet quiet;
    run(choices);
    if (this_test().failed != failed_before) return false;
    ++runs;
  } while (choices.advance());
  return true;
}

}  // namespace support
