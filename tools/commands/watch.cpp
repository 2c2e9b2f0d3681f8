// Watch mode: what is on the screen, and what each key does.
#include <fmt/format.h>

#include <cstdio>

#include "analysis/grader.hpp"
#include "base/error.hpp"
#include "commands/entry.hpp"
#include "commands/keys.hpp"
#include "commands/learn.hpp"
#include "kit/progress.hpp"
#include "present/coaching.hpp"
#include "present/render.hpp"
#include "present/render_mutants.hpp"
#include "present/screen.hpp"
#include "present/trace_text.hpp"

namespace scopelings {
namespace {

using namespace std::chrono_literals;

enum class View { verdict, list, trace, ending };

class Watch {
 public:
  Watch(const Builder& builder, const Step* first) : kit_(builder.kit()), grader_(builder) {
    finding_place_ = first == nullptr;
    while (first != nullptr && &step() != first) ++focus_.index;
  }

  void run() {
    while (stop_signal == 0) {
      notice_saves();
      while (grader_.advance(focus_, view_ == View::trace) && finding_place_) skip_passed_steps();
      draw();
      for (const char key : keys_.read(grader_.busy() ? 5ms : 50ms)) {
        if (key == 'q') return;
        press(key);
      }
    }
  }

 private:
  const Standing& standing() const { return grader_.standings()[focus_.index]; }
  const Step& step() const { return *standing().step; }
  std::string file() const { return focus_.hunting ? step().test_file() : step().file; }
  bool passes() const { return standing().answer && standing().answer->shows_no_mistake(); }
  const Step* next_step() const {
    return focus_.index + 1 < grader_.standings().size()
               ? grader_.standings()[focus_.index + 1].step
               : nullptr;
  }
  bool ends_track() const { return next_step() == nullptr || next_step()->track != step().track; }

  // Watch mode opens at the first step that does not pass, or at the end of a track if the next
  // is untouched. After that it moves only when asked.
  void skip_passed_steps() {
    for (; passes(); ++focus_.index) {
      if (!ends_track() || (next_step() != nullptr && !kit_.is_untouched(*next_step()))) continue;
      view_ = standing().answer->passed() ? View::ending : View::verdict;
      break;
    }
    finding_place_ = !standing().answer;
  }

  void notice_saves() {
    for (const bool hunting : {false, true}) {
      if (!grader_.look_at({focus_.index, hunting})) continue;
      focus_.hunting = hunting && kit_.has_solutions();
      finding_place_ = confirming_reset_ = false;
      if (view_ != View::trace || hunting) view_ = View::verdict;
      if (!note_outlasts_saves_) note_.clear();
    }
    // The other steps' files are read less often, as reading is slow on a network or WSL mount.
    const auto now = std::chrono::steady_clock::now();
    if (now - last_full_look_ < 500ms) return;
    last_full_look_ = now;
    for (std::size_t index = 0; index < grader_.standings().size(); ++index) {
      if (index == focus_.index) continue;
      for (const bool hunting : {false, true}) grader_.look_at({index, hunting});
    }
  }

  void press(char key) {
    if (key == Keys::unknown || key == Keys::foreign) {
      confirming_reset_ = false;
      note_ = key == Keys::foreign
                  ? "The keys are English letters. Is the keyboard set to another language?\n"
                  : "That does nothing here. The keys are below, and need no Enter.\n";
      return;
    }
    note_.clear();
    note_outlasts_saves_ = key == 'y';
    finding_place_ = false;
    const View before = std::exchange(view_, View::verdict);
    if (std::exchange(confirming_reset_, false)) {
      if (key == 'y') note_ = render_reset(kit_, reset_file(kit_, step(), file()));
    } else if (key == 'l' && before != View::list) {
      view_ = View::list;
    } else if (key == 'v' && before != View::trace) {
      view_ = View::trace;
      focus_.hunting = false;
    } else if (key == 'h' || key == 'b') {
      change_hint(key == 'h');
    } else if (key == 'n') {
      move_on(before == View::ending);
    } else if (key == 'p' && focus_.index > 0 && before != View::ending) {
      go_to(focus_.index - 1);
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

  // A new hint is spent only once all the earlier ones have been shown here.
  void change_hint(bool forwards) {
    if (!forwards) {
      hint_ -= hint_ > 1 ? 1 : 0;
    } else if (hint_ < hint_level(kit_, step())) {
      ++hint_;
    } else {
      hint_ = raise_hint_level(kit_, step());
      if (hint_ == 0) note_ = render_hints(kit_, step(), 0, style_).back();
    }
  }

  void go_to(std::size_t index) {
    focus_ = {index, false};
    hint_ = 0;
  }

  void move_on(bool has_seen_ending) {
    if (!passes()) {
      note_ = "This step does not pass yet. Press h for a hint.\n";
    } else if (next_step() == nullptr || (ends_track() && !has_seen_ending)) {
      view_ = View::ending;
    } else {
      go_to(focus_.index + 1);
    }
  }

  std::string hunt_result() const {
    const std::optional<Hunt>& hunt = standing().hunt;
    if (!hunt) return "Checking...\n";
    if (hunt->started) return render_hunt(kit_, *hunt, style_);
    return wrap("The hunt: write tests that catch this step's mutants. Start in " + file() +
                ", or press t to go back.");
  }

  std::string answer_result(Style style) const {
    const Standing& known = standing();
    if (!known.answer)
      return finding_place_ ? "Checking, to find where you left off...\n" : "Checking...\n";
    if (view_ == View::trace && !known.answer->checks.empty() &&
        known.answer->status != Status::unverified) {
      return !known.trace_sought ? "Tracing...\n"
             : known.trace       ? render_trace(*known.trace, step(), style)
                                 : "This could not be traced.\n";
    }
    const std::string outcome = render_outcome(kit_, *known.answer, style);
    const bool is_wrong = !passes() && known.answer->status != Status::not_started;
    const std::string advice = known.diagnosis
                                   ? render_advice(kit_, {*known.answer, *known.diagnosis}, style)
                               : is_wrong ? "\nLooking for the cause...\n"
                                          : "";
    if (!passes()) return outcome + advice;
    return fmt::format("{}\n{}{}{}", outcome,
                       known.answer->passed() ? render_debrief(kit_, step()) : "",
                       style(Tone::good, ends_track() ? "Press n to finish the track.\n"
                                                      : "Press n for the next step.\n"),
                       advice);
  }

  std::string screen() const {
    const std::string keys =
        fmt::format("h hint  l list  n next  p previous  {}v trace  r rerun  x reset  q quit\n",
                    kit_.has_solutions() ? "t hunt  " : "");
    if (view_ == View::list) {
      const std::string list = render_list(kit_, grader_.standings(), style_, &step());
      return scroll_to_fit(list, note_ + keys + "\ncursor\n", step().id) + '\n' + note_ + keys;
    }
    std::string bottom =
        '\n' + note_ + render_progress(kit_, grader_.standings(), step().track) + keys;
    if (view_ == View::ending) {
      return cut_to_fit(render_ending(kit_, step(), next_step(), style_), bottom + "cursor\n",
                        "...") +
             bottom;
    }
    if (hint_ > 0 && view_ == View::verdict) {
      bottom.insert(1, render_hints(kit_, step(), hint_, style_).back() +
                           (hint_ > 1 ? style_(Tone::faint, "  b shows the hint before.\n") : ""));
    }
    const std::string top = render_heading(kit_, step(), file(), style_) +
                            style_(Tone::faint, "Page: " + kit_.shown(kit_.page(step()))) + "\n\n";
    const std::string more = fmt::format("... ./scopelings {} {} shows the rest.",
                                         focus_.hunting         ? "hunt"
                                         : view_ == View::trace ? "trace"
                                                                : "check",
                                         step().label());
    const std::string others = top + bottom + "cursor\n";
    std::string result = focus_.hunting ? hunt_result() : answer_result(style_);
    const std::optional<Verdict>& answer = standing().answer;
    if (!fits(others + result) && !focus_.hunting && view_ == View::verdict && answer &&
        answer->first_failure() != nullptr) {
      Style brief = style_;
      brief.is_brief = true;
      result = answer_result(brief) + more + '\n';
    }
    return top + cut_to_fit(result, others, more) + bottom;
  }

  void draw() {
    const std::string now = screen();
    if (now == drawn_) return;
    drawn_ = now;
    fmt::print("\x1b[H\x1b[2J{}", now);
    std::fflush(stdout);
  }

  const Kit& kit_;
  const Style style_ = Style::of_output();
  Keys keys_;
  BackgroundGrader grader_;
  Subject focus_;
  View view_ = View::verdict;
  bool finding_place_ = false;
  bool confirming_reset_ = false;
  std::size_t hint_ = 0;  // The one on the screen, from 1.
  std::string note_;
  bool note_outlasts_saves_ = false;  // The name of a backup does.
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
