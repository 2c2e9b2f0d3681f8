// Talking to the person at the keyboard, a line at a time.
#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "present/style.hpp"

namespace scopelings {

// A bar on standard error. Where that is no terminal, a line at each tenth of long work.
class ProgressBar {
 public:
  // Work is long if it has many parts, or if each of them `is_slow`.
  enum Pace { is_quick, is_slow };

  ProgressBar(std::string label, std::size_t total, Pace pace = is_quick);
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  // From any thread.
  void advance();

 private:
  void draw() const;

  std::string label_;
  std::size_t total_;
  std::size_t done_ = 0;
  bool on_terminal_;
  bool is_long_;
  std::mutex mutex_;
};

// Reads a line from the keyboard or a pipe. Nothing at the end of input.
std::optional<std::string> ask(const std::string& question);
// Skips white space, and waits for more.
bool has_more_input();

// A unified diff of two texts. Empty if they are the same.
std::string diff_of(const std::string& before, const std::string& after,
                    const std::string& before_name, const std::string& after_name);

// Replaces this program with another, which then has the terminal and the signals to itself.
[[noreturn]] void hand_over_to(Strings words);

}  // namespace scopelings
