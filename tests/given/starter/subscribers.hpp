// The subscribers of step 14's story. Each takes an event, and leaves its result in the Bank.
#pragma once

#include <string>
#include <vector>

#include "given/event.hpp"

namespace lifespan {

struct Bank {
  // For MoneyWithdrawn. The notice came first; adding the others is what broke things.
  void send_notice(const Event& event);
  void forecast_spending(const Event& event);
  void categorise(const Event& event);
  void alert_on_anomaly(const Event& event);
  // For MoneyRefunded.
  void classify_refund(const Event& event);

  std::vector<std::string> notices;
  int next_withdrawal_cents = 0;
  std::vector<std::string> categories;
  int largest_cents = 0;
  std::vector<std::string> warnings;
  std::vector<std::string> refund_reasons;
};

}  // namespace lifespan
