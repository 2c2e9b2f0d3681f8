#include "support/sequences.hpp"

#include <algorithm>

#include "support/quiet.hpp"
#include "support/record.hpp"
#include "support/unhooked.hpp"

namespace support {

int Sequence::choose(int count) {
  const Unhooked unhooked;
  if (choices_.size() == counts_.size()) choices_.push_back(0);
  counts_.push_back(count);
  return choices_[counts_.size() - 1] % count;
}

// Like an odometer: the last choice that has another value takes it, and later ones start again.
bool Sequence::advance() {
  while (choices_.size() > counts_.size()) choices_.pop_back();
  while (!choices_.empty() && ++choices_.back() >= counts_[choices_.size() - 1])
    choices_.pop_back();
  counts_.clear();
  calls_made_ = 0;
  return !choices_.empty();
}

void every_sequence(int longest, const std::function<void(Sequence&)>& run) {
  Record& test = this_test();
  const int failed_before = test.failed;
  Sequence sequence;
  for (sequence.length_ = 1; sequence.length_ <= longest; ++sequence.length_) {
    do {
      const Quiet quiet;
      run(sequence);
      if (test.failed != failed_before) return;
      ++test.tried.sequences;
    } while (sequence.advance());
  }
  test.tried.longest_sequence = std::max(test.tried.longest_sequence, longest);
}

}  // namespace support
