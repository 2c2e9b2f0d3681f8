// Watch mode: what is on the screen, and what each key does.
#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "analysis/grader.hpp"
#include "commands/entry.hpp"
#include "commands/keyboard.hpp"
#include "commands/learn.hpp"
#include "kit/progress.hpp"
#include "present/coaching.hpp"
#include "present/render.hpp"
#include "present/render_mutants.hpp"

namespace scopelings {
namespace {

using namespace std::chrono_literals;

// As much of `text` as the terminal has room for beside `others`. If it is cut, `more` ends it.
std::string cut_to_fit(const std::string& text, const std::string& others,
                       const std::string& more) {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_row == 0 || size.ws_col == 0)
    return text;
  const auto rows_for = [&](const std::string& line) {
    const std::size_t colour_codes = 4 * std::count(line.begin(), line.end(), '\x1b');
    return static_cast<int>((std::max(line.size(), colour_codes + 1) - colour_codes - 1) /
                            size.ws_col) +
           1;
  };
  int rows_left = size.ws_row;
  for (const std::string& line : split(others + text, '\n')) rows_left -= rows_for(line);
  if (rows_left >= 0) return text;
  Strings lines = split(text, '\n');
  for (; rows_left < 1 && lines.size() > 1; lines.pop_back()) rows_left += rows_for(lines.back());
  return join(lines, "\n") + '\n' + more + '\n';
}

class Watch {
 public:
  Watch(const Builder& builder, const Step* first) : kit_(builder.kit()), grader_(builder) {
    finding_place_ = first == nullptr;
    while (first != nullptr && &step() != first) ++focus_.index;
  }

  void run() {
    while (stop_signal == 0) {
      notice_saves();
      while (grader_.advance(focus_) && finding_place_) skip_passed_step();
      draw();
      const char key = keyboard_.read_key(grader_.busy() ? 5ms : 50ms);
      if (key == 'q' || key == Keyboard::closed) return;
      if (key != Keyboard::no_key) press(key);
    }
  }

 private:
  const Standing& standing() const { return grader_.standings()[focus_.index]; }
  const Step& step() const { return *standing().step; }
  std::string file() const { return focus_.hunting ? step().test_file() : step().file; }
  bool passes() const { return standing().answer && standing().answer->shows_no_mistake(); }
  bool is_last() const { return focus_.index + 1 == grader_.standings().size(); }

  // Watch mode opens at the first step that does not pass. After that it moves only when asked.
  void skip_passed_step() {
    while (passes() && !is_last()) ++focus_.index;
    finding_place_ = !standing().answer;
  }

  void notice_saves() {
    for (const bool hunting : {false, true}) {
      if (!grader_.look_at({focus_.index, hunting})) continue;
      focus_.hunting = hunting && kit_.has_solutions();
      finding_place_ = listing_ = confirming_reset_ = false;
      if (!note_outlasts_saves_) note_.clear();
    }
    // The other steps' files are read less often, as reading is slow on a network or WSL mount.
    const auto now = std::chrono::steady_clock::now();
    if (now - last_full_look_ < 300ms) return;
    last_full_look_ = now;
    for (std::size_t index = 0; index < grader_.standings().size(); ++index) {
      if (index == focus_.index) continue;
      for (const bool hunting : {false, true}) grader_.look_at({index, hunting});
    }
  }

  void press(char key) {
    note_.clear();
    note_outlasts_saves_ = key == 'h' || key == 'y';
    finding_place_ = false;
    listing_ = key == 'l' && !listing_;
    if (std::exchange(confirming_reset_, false)) {
      if (key == 'y') note_ = render_reset(kit_, reset_file(kit_, step(), file()));
    } else if (key == 'h') {
      note_ = render_hints(kit_, step(), raise_hint_level(kit_, step()), style_).back();
    } else if (key == 'n') {
      move_on();
    } else if (key == 'p' && focus_.index > 0) {
      focus_ = {focus_.index - 1, false};
    } else if (key == 'r') {
      grader_.forget(focus_);
    } else if (key == 't' && kit_.has_solutions()) {
      focus_.hunting = !focus_.hunting;
    } else if (key == 't') {
      note_ = "Hunting needs the mutants, which were left out with --no-solutions.\n";
    } else if (key == 'x') {
      confirming_reset_ = true;
      note_ = fmt::format("Reset {} to its starter? Your work is saved first. [y/N]\n", file());
    }
  }

  void move_on() {
    if (!passes()) {
      note_ = "This step does not pass yet. Press h for a hint.\n";
    } else if (is_last()) {
      note_ = "That was the last step. Press l to see which hunts are left.\n";
    } else {
      const std::string track = step().track;
      focus_ = {focus_.index + 1, false};
      if (step().track == track) return;
      note_ = fmt::format("The {} ends here. The {} track is optional.\n", track, step().track);
    }
  }

  std::string result() const {
    const auto& [ignored, answer, diagnosis, hunt] = standing();
    if (focus_.hunting ? !hunt : !answer) return "Checking...\n";
    if (focus_.hunting) {
      return hunt->started ? render_hunt(kit_, *hunt, style_)
                           : wrap(
                                 "The hunt: write tests that catch this step's mutants. Start at "
                                 "the TODO in " +
                                 file() + ", or press t to go back.");
    }
    const std::string outcome = render_outcome(kit_, *answer, style_);
    const std::string advice = diagnosis ? render_advice(kit_, {*answer, *diagnosis}, style_) : "";
    if (!passes()) return outcome + advice;
    return fmt::format("{}\n{}{}{}", outcome, answer->passed() ? render_debrief(kit_, step()) : "",
                       style_(Tone::good, is_last() ? "That was the last step.\n"
                                                    : "Press n for the next step.\n"),
                       advice);
  }

  void draw() {
    std::string screen;
    if (listing_) {
      screen = render_list(kit_, grader_.standings(), style_) + '\n';
    } else {
      const std::string top = render_heading(kit_, step(), file(), style_) +
                              style_(Tone::faint, "Page: " + kit_.shown(kit_.page(step()))) +
                              "\n\n";
      const std::string bottom =
          '\n' + note_ + render_progress(kit_, grader_.standings(), step().track);
      const std::string more = fmt::format("... ./scopelings {} {} shows the rest.",
                                           focus_.hunting ? "hunt" : "check", step().label());
      screen = top + cut_to_fit(result(), top + bottom + "keys\ncursor\n", more) + bottom;
    }
    screen += "h hint  l list  n next  p previous  t hunt  r rerun  x reset  q quit\n";
    if (screen == drawn_) return;
    drawn_ = screen;
    fmt::print("\x1b[H\x1b[2J{}", screen);
    std::fflush(stdout);
  }

  const Kit& kit_;
  const Style style_ = Style::of_output();
  Keyboard keyboard_;
  BackgroundGrader grader_;
  Subject focus_;
  bool finding_place_ = false;
  bool listing_ = false;
  bool confirming_reset_ = false;
  std::string note_;
  bool note_outlasts_saves_ = false;  // A hint does, and so does the name of a backup.
  std::string drawn_;
  std::chrono::steady_clock::time_point last_full_look_;
};

}  // namespace

int watch_command(const Builder& builder, const Step* step) {
  Watch(builder, step).run();
  if (stop_signal != 0) throw Cancelled{};
  return all_passed;
}

}  // namespace scopelings
