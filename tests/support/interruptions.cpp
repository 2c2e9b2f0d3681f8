#include "support/interruptions.hpp"

#include <array>
#include <list>
#include <utility>
#include <vector>

#include "support/gate.hpp"
#include "support/quiet.hpp"
#include "support/record.hpp"
#include "support/replay.hpp"
#include "support/thread_hooks.hpp"
#include "support/threads.hpp"
#include "support/unhooked.hpp"

namespace support {
namespace {

constexpr auto relaxed = std::memory_order_relaxed;
constexpr int most_threads = 16;
constexpr int most_turns = 10;  // A thread that polls has no last one.

// From 1, in the order of starting. All the answer's own threads are 0.
thread_local int this_thread = 0;

std::array<std::atomic<int>, most_threads> moments_reached;
std::atomic<int> chosen_thread;
std::atomic<int> chosen_turn;
std::atomic<int> paused_at;  // A Moment, or -1.
Gate resumed;

Pause pause_at(Moment moment) {
  const int turn = moments_reached.at(this_thread).fetch_add(1, relaxed) + 1;
  if (this_thread != chosen_thread.load(relaxed) || turn != chosen_turn.load(relaxed))
    return nullptr;
  paused_at.store(static_cast<int>(moment), relaxed);
  return [] { resumed.wait(); };
}

void remark(const std::string& label, const std::string& text) {
  if (Replay::current() != nullptr) Replay::current()->remark(label, text);
}

}  // namespace

struct Threads::State {
  std::vector<std::string> labels{"its own thread"};
  std::array<std::atomic<bool>, most_threads> has_ended{};
  bool pause_is_told = false;
  bool has_resumed = false;
  Gate may_exit;  // ThreadSanitizer forgets a thread that has gone.
  std::list<Task> tasks;
};

Threads::Threads(int thread_to_pause, int turn) : state_(std::make_unique<State>()) {
  for (std::atomic<int>& count : moments_reached) count.store(0, relaxed);
  chosen_thread.store(thread_to_pause, relaxed);
  chosen_turn.store(turn, relaxed);
  paused_at.store(-1, relaxed);
  resumed.shut();
}

Threads::~Threads() {
  on_moment.store(nullptr, relaxed);
  resumed.open();
  state_->may_exit.open();
}

void Threads::start(const std::string& label, Callable<void()> work) {
  State& state = *state_;
  if (state.tasks.empty() && !state.has_resumed) {
    settle();  // The answer's own threads get to where they wait.
    on_moment.store(pause_at, relaxed);
  }
  const int number = static_cast<int>(state.labels.size());
  state.labels.push_back(label);
  remark(label, "begins");
  state.tasks.emplace_back([&state, number, work = std::move(work)] {
    this_thread = number;
    work();
    state.has_ended.at(number).store(true, relaxed);
    state.may_exit.wait();
  });
  settle();

  const int moment = paused_at.load(relaxed);
  const int paused = chosen_thread.load(relaxed);
  const bool is_news = moment >= 0 && !std::exchange(state.pause_is_told, true);
  if (!is_news || paused != number)
    remark("", state.has_ended.at(number).load(relaxed) ? "ends" : "waits");
  constexpr std::array moments{"before it takes a lock", "just after an unlock",
                               "as it is about to sleep", "as it wakes up"};
  if (is_news)
    remark(paused == number ? "" : state.labels.at(paused),
           std::string("is paused ") + moments.at(moment) + "; meanwhile:");
}

void Threads::resume() {
  if (std::exchange(state_->has_resumed, true)) return;
  on_moment.store(nullptr, relaxed);
  if (state_->pause_is_told) remark(state_->labels.at(chosen_thread.load(relaxed)), "goes on");
  resumed.open();
  if (state_->pause_is_told) settle();
}

void Threads::finish() {
  resume();
  const auto join_all = [this] {
    state_->may_exit.open();
    for (Task& task : state_->tasks) task.join();
    state_->tasks.clear();
  };
  if (Replay::current() == nullptr) return join_all();
  Replay::current()->if_stuck("one of the calls never returns").act("they all end", join_all);
}

void every_interruption(const Callable<void(Threads&)>& run) {
  if (!threads_are_hooked()) return fail_for_want_of_hook("no thread can be paused");
  const Unhooked unhooked;
  const HurriedTime hurried;
  Record& test = this_test();
  const int failed_before = test.failed;
  const auto run_pausing = [&](int thread, int turn) {
    const Quiet quiet;
    Threads threads(thread, turn);
    run(threads);
  };
  run_pausing(0, 0);
  std::array<int, most_threads> turns{};
  for (int thread = 0; thread < most_threads; ++thread)
    turns.at(thread) = moments_reached.at(thread).load(relaxed);
  for (int turn = 1; turn <= most_turns; ++turn) {
    for (int thread = 0; thread < most_threads && test.failed == failed_before; ++thread) {
      if (turn > turns.at(thread)) continue;
      run_pausing(thread, turn);
      ++test.tried.interruptions;
    }
  }
}

}  // namespace support
