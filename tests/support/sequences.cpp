#include "support/sequences.hpp"

#include <algorithm>

#include "support/record.hpp"
#include "support/unhooked.hpp"

namespace support {

// Every shorter sequence has passed, so a failure from here on needs each of the earlier calls.
bool Sequence::goes_on() {
  earlier_calls_.set_list("after ", done_);
  return calls_left_-- > 0;
}

void Sequence::one_of(std::initializer_list<Choices::Operation> operations) {
  one_of(std::span<const Choices::Operation>(operations.begin(), operations.size()));
}

void Sequence::one_of(std::span<const Choices::Operation> operations) {
  const Choices::Operation* const chosen = choices_.choose(operations);
  if (chosen == nullptr) return;
  {
    const Unhooked unhooked;
    done_.push_back(chosen->name);
  }
  chosen->run();
}

void every_sequence(int longest, const Callable<void(Sequence&)>& run) {
  Tried& tried = this_test().tried;
  for (int length = 1; length <= longest; ++length) {
    const auto run_one = [&](Choices& choices) {
      Sequence sequence(choices, length);
      run(sequence);
    };
    if (!every_combination(run_one, tried.sequences)) return;
  }
  tried.longest_sequence = std::max(tried.longest_sequence, longest);
}

}  // namespace support
