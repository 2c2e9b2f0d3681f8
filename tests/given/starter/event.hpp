// The bank's events, for steps 14 and 15.
#pragma once

#include <functional>
#include <string>

namespace lifespan {

inline constexpr const char* money_withdrawn = "MoneyWithdrawn";
inline constexpr const char* money_refunded = "MoneyRefunded";

struct Event {
  std::string id{};
  std::string type = money_withdrawn;
  int cents = 0;
  std::string note{};  // A withdrawal's merchant, or a refund's reason.
};

using EventHandler = std::function<void(const Event&)>;

}  // namespace lifespan
