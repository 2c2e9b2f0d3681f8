// What the two checks stand on. It runs a scenario with one failure in it, and looks at what is
// held afterwards.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "support/callable.hpp"
#include "support/heap.hpp"
#include "support/new_probe.hpp"
#include "support/system_audit.hpp"

namespace support {

class Audit {
 public:
  using Scenario = Callable<void()>;

  // While it lives this thread is unhooked, but for the scenarios.
  explicit Audit(NewProbe probe);
  ~Audit();

  // Each is false once the test has failed.
  bool is_clean(const Scenario& scenario);
  bool is_clean_whatever_fails(const Scenario& scenario);

  // For a scenario. Only what `work` does is made to fail. False if it throws.
  bool attempt(const Scenario& work);
  bool has_injected() const { return injected_.has_value(); }
  void add_row(const char* label);
  void fail(const std::string& observed);

 private:
  using Counts = std::array<std::size_t, 3>;
  enum { descriptors, pages, blocks };

  bool has_failed() const;
  bool is_turn_of(const Callable<Injection()>& describe);
  std::string situation(const std::string& place) const;
  Counts held() const;
  void run(const Scenario& scenario);
  // The first of the Counts that goes up by at least `least` over that many runs.
  std::optional<int> growth(const Scenario& scenario, int runs, std::size_t least);
  void report_leak(const Scenario& scenario, int kind);

  const Unhooked unhooked_;
  const int failed_before_;
  const int calls_in_libstdcxx_before_ = Stack::here().calls_in_shared_libstdcxx();
  HeapWatch heap_;
  SystemAudit system_;
  std::string story_;
  int turn_ = 0;  // Of the point that is to fail, from 1.
  int points_ = 0;
  int points_reached_ = 0;
  bool is_attempting_ = false;
  std::optional<Injection> injected_;
  Stack injected_at_;
};

}  // namespace support
