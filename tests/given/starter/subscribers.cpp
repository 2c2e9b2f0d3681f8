#include "given/subscribers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <initializer_list>

namespace lifespan {
namespace {

struct Rule {
  const char* word;
  const char* label;
};

std::string label_for(std::string text, std::initializer_list<Rule> rules) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  for (const Rule& rule : rules) {
    if (text.find(rule.word) != std::string::npos) return rule.label;
  }
  return "other";
}

}  // namespace

void Bank::send_notice(const Event& event) {
  notices.push_back(
      fmt::format("{}.{:02} at {}", event.cents / 100, event.cents % 100, event.note));
}

// A moving average, in which the newest withdrawal counts for a quarter.
void Bank::forecast_spending(const Event& event) {
  const int before = next_withdrawal_cents == 0 ? event.cents : next_withdrawal_cents;
  next_withdrawal_cents = before + (event.cents - before) / 4;
}

void Bank::categorise(const Event& event) {
  categories.push_back(
      label_for(event.note, {{"cafe", "food"}, {"market", "groceries"}, {"rail", "travel"}}));
}

// It warns and never throws: the money has gone already, and a guess must not block anything.
void Bank::alert_on_anomaly(const Event& event) {
  if (largest_cents > 0 && event.cents / 10 > largest_cents) {
    warnings.push_back("unusually large: " + event.id);
  }
  largest_cents = std::max(largest_cents, event.cents);
}

void Bank::classify_refund(const Event& event) {
  refund_reasons.push_back(label_for(
      event.note,
      {{"twice", "duplicate charge"}, {"broken", "damaged"}, {"never", "not delivered"}}));
}

}  // namespace lifespan
