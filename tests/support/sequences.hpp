// Every sequence of calls up to some length, shortest first. See docs/sweeps.md.
//
//   every_sequence(5, [](Sequence& sequence) {
//     Resource r = new_resource();
//     while (sequence.goes_on()) {
//       sequence.one_of({{"start()", !r.open, [&] { ... }},
//                        {"stop()", [&] { ... }}});
//     }
//   });
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <vector>

#include "support/callable.hpp"
#include "support/choices.hpp"
#include "support/circumstance.hpp"

namespace support {

class Sequence {
 public:
  // True once for each call that this sequence has.
  bool goes_on();
  // Runs one of those that are possible. Name each with a noun: a failure says "after a move".
  void one_of(std::initializer_list<Choices::Operation> operations);
  void one_of(std::span<const Choices::Operation> operations);
  // A number below `count`. Every combination of choices gets a run, in callbacks too.
  int choose(int count) { return choices_.choose(count); }

 private:
  friend void every_sequence(int longest, const Callable<void(Sequence&)>& run);
  Sequence(Choices& choices, int length) : choices_(choices), calls_left_(length) {}

  Choices& choices_;
  int calls_left_;
  std::vector<std::string> done_;
  Circumstance earlier_calls_;
};

void every_sequence(int longest, const Callable<void(Sequence&)>& run);

}  // namespace support
