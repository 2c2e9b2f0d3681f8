#include "cli/console.hpp"

#include <unistd.h>

#include <cctype>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "base/error.hpp"
#include "system/process.hpp"

namespace scopelings {

ProgressBar::ProgressBar(std::string label, std::size_t total, Pace pace)
    : label_(std::move(label)),
      total_(total),
      on_terminal_(isatty(STDERR_FILENO) == 1),
      is_long_(pace == is_slow || total >= 16) {
  if (on_terminal_ || pace == is_slow) draw();
}

ProgressBar::~ProgressBar() {
  if (on_terminal_) fmt::print(stderr, "\r{:79}\r", "");
}

void ProgressBar::advance() {
  const std::lock_guard lock(mutex_);
  ++done_;
  const bool new_tenth = done_ * 10 / total_ != (done_ - 1) * 10 / total_;
  if (on_terminal_ || (is_long_ && new_tenth)) draw();
}

void ProgressBar::draw() const {
  fmt::print(stderr, "{}{} {} {}/{}{}", on_terminal_ ? "\r" : "", label_, bar(done_, total_, 30),
             done_, total_, on_terminal_ ? "" : "\n");
}

std::optional<std::string> ask(const std::string& question) {
  fmt::print("{} ", question);
  std::fflush(stdout);
  std::string line;
  int next = 0;
  while ((next = std::getchar()) != EOF && next != '\n') line += static_cast<char>(next);
  const bool answered = next != EOF || !line.empty();
  if (!answered || isatty(STDIN_FILENO) != 1) fmt::print("{}\n", printable(trim(line)));
  if (stop_signal != 0) throw Cancelled{};
  return answered ? std::optional(trim(as_text(line))) : std::nullopt;
}

bool has_more_input() {
  int next = ' ';
  while (std::isspace(next) != 0) next = std::getchar();
  return std::ungetc(next, stdin) != EOF;
}

std::string diff_of(const std::string& before, const std::string& after,
                    const std::string& before_name, const std::string& after_name) {
  const TemporaryFolder folder(fs::temp_directory_path());
  write_atomically(folder.path() / "a", before);
  write_atomically(folder.path() / "b", after);
  const Finished diff = run(
      {{"diff", "-ua", "--label", before_name, "--label", after_name, "a", "b"}, folder.path()});
  if (diff.status > 1) throw Error("diff failed: {}", excerpt(diff.output, 2));
  return diff.output;
}

void hand_over_to(Strings words) {
  std::fflush(nullptr);
  execvp(words.front().c_str(), c_strings(words).data());
  throw Error("cannot run {}: {}", words.front(), std::strerror(errno));
}

}  // namespace scopelings
