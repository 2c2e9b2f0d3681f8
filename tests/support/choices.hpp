// What the sweeps of sequences, arguments and moments share: a run makes choices as it goes, and
// every combination of them gets a run.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/callable.hpp"

namespace support {

class Choices {
 public:
  // Something that a sweep can choose to do. A failure's situation names it.
  struct Operation {
    Operation(std::string_view name, const Callable<void()>& run);
    Operation(std::string_view name, bool is_possible, const Callable<void()>& run);

    std::string name;
    bool is_possible;
    Callable<void()> run;
  };

  // A number below `count`. The runs that choose 0 come first.
  int choose(int count);
  // One of those that are possible, or null if none is.
  const Operation* choose(std::span<const Operation> operations);

 private:
  friend bool every_combination(const Callable<void(Choices&)>& run, int& runs);
  bool advance();

  std::vector<int> choices_;
  std::vector<int> counts_;  // Of the choices that this run has made.
};

// Adds each run that passes to `runs`. At the first that fails, it gives false.
bool every_combination(const Callable<void(Choices&)>& run, int& runs);

}  // namespace support
