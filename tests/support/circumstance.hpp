// What sets this run apart from the neighbouring runs that passed. While a Circumstance lives,
// every Replay adds it to its situation:
//
//   const Circumstance circumstance("and open() gives descriptor 0");
//   replay.when("an owner is destroyed");
//
// A failure then reads: "When an owner is destroyed, and open() gives descriptor 0, ...".
#pragma once

#include <string>
#include <vector>

#include "support/unhooked.hpp"

namespace support {

class Circumstance {
 public:
  [[nodiscard]] explicit Circumstance(const std::string& text = "") {
    const Unhooked unhooked;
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

  void set(const std::string& text) {
    const Unhooked unhooked;
    text_ = text;
  }

  // Each that has a text, after a comma, oldest first.
  static std::string all() {
    std::string all;
    for (const Circumstance* each = oldest_; each != nullptr; each = each->next_) {
      if (!each->text_.empty()) all.append(", ").append(each->text_);
    }
    return all;
  }

 private:
  static inline Circumstance* oldest_ = nullptr;
  Circumstance* next_ = nullptr;
  std::string text_;
};

// "a, b and c"
inline std::string in_a_sentence(const std::vector<std::string>& parts) {
  std::string text;
  for (std::size_t index = 0; index < parts.size(); ++index)
    text.append(index == 0 ? "" : index + 1 < parts.size() ? ", " : " and ").append(parts[index]);
  return text;
}

}  // namespace support
