#include "support/moments.hpp"

#include <algorithm>

#include "support/record.hpp"
#include "support/replay.hpp"
#include "support/unhooked.hpp"

namespace support {

bool Moments::reach(const std::string& moment, std::initializer_list<Choices::Operation> others) {
  return reach(moment, std::span<const Choices::Operation>(others.begin(), others.size()));
}

bool Moments::reach(const std::string& moment, std::span<const Choices::Operation> others) {
  const bool can_act = acts_left_ > 0 && std::any_of(others.begin(), others.end(),
                                                     std::mem_fn(&Choices::Operation::is_possible));
  if (!can_act || choices_.choose(2) == 0) return false;
  const Choices::Operation* const chosen = choices_.choose(others);
  --acts_left_;
  {
    const Unhooked unhooked;
    done_.push_back(chosen->name + ' ' + moment);
    acts_.set_list("and ", done_);
    if (Replay::current() != nullptr) Replay::current()->remark("  " + moment, chosen->name);
  }
  chosen->run();
  return true;
}

void every_moment(const Callable<void(Moments&)>& run, int most_acts) {
  for (int acts = 1; acts <= most_acts; ++acts) {
    const auto run_one = [&](Choices& choices) {
      Moments moments(choices, acts);
      run(moments);
    };
    if (!every_combination(run_one, this_test().tried.moments)) return;
  }
}

}  // namespace support
