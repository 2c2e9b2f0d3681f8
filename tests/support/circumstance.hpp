// What sets this run apart from the neighbouring runs that passed. While a Circumstance lives,
// every Replay adds it to its situation:
//
//   const Circumstance circumstance("and open() gives descriptor 0");
//   replay.when("an owner is destroyed");
//
// A failure then reads: "When an owner is destroyed, and open() gives descriptor 0, ...".
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/text.hpp"

namespace support {

class Circumstance {
 public:
  [[nodiscard]] explicit Circumstance(std::string_view text = "") {
    text_ = text;
    Circumstance** end = &oldest_;
    while (*end != nullptr) end = &(*end)->next_;
    *end = this;
  }
  ~Circumstance() {
    Circumstance** link = &oldest_;
    while (*link != this) link = &(*link)->next_;
    *link = next_;
  }
  Circumstance(const Circumstance&) = delete;
  Circumstance& operator=(const Circumstance&) = delete;

  void set(std::string_view text) { text_ = text; }
  // "after a, b and c", where `opening` is "after ". Nothing if there are no parts.
  void set_list(const char* opening, const std::vector<std::string>& parts) {
    text_ = "";
    for (std::size_t index = 0, count = parts.size(); index < count; ++index) {
      text_ += index == 0 ? opening : index + 1 < count ? ", " : " and ";
      text_ += parts[index];
    }
  }

  // Adds each that has a text, after a comma, oldest first.
  static void add_all_to(Text<256>& situation) {
    for (const Circumstance* each = oldest_; each != nullptr; each = each->next_) {
      if (each->text_.empty()) continue;
      situation += ", ";
      situation += each->text_.view();
    }
  }

 private:
  static inline Circumstance* oldest_ = nullptr;
  Circumstance* next_ = nullptr;
  Text<256> text_;
};

}  // namespace support
