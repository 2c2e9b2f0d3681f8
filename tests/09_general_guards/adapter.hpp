// The learner's guards, as the tests see them. Only adapter.cpp includes guards.hpp, so a save does
// not recompile the tests, and a class that is half written still builds.
#pragma once

namespace lifespan::adapter {

// What an action does when it is called, copied or moved. contract_test.cpp has the details.
struct Script;

class Action {
 public:
  explicit Action(Script& script);
  Action(const Action& other);
  Action(Action&& other) noexcept;
  Action& operator=(const Action& other);
  Action& operator=(Action&& other) noexcept;
  ~Action();

  void operator()() const;

 private:
  Script* script_;
  bool is_moved_from_ = false;
  bool is_destroyed_ = false;
};

// Copying it and moving it may both throw.
struct Brittle {
  explicit Brittle(Script& script);
  Brittle(const Brittle& other);
  Brittle(Brittle&& other) noexcept(false);

  void operator()() const { action(); }

  Script* script;
  Action action;
};

// Like a mutable lambda that holds a unique_ptr.
struct MoveOnly {
  explicit MoveOnly(Script& script) : action(script) {}
  MoveOnly(MoveOnly&&) noexcept = default;

  void operator()() { action(); }

  Action action;
};

// One kind of guard, with one type of action. What it cannot do is null.
struct Operations {
  void* (*from_temporary)(Script&);
  void* (*from_named)(void* action);
  void* (*move)(void* guard);
  void (*release)(void* guard);
  void (*destroy)(void* guard);
  bool can_be_copied_or_assigned;
};

// ScopeExit, ScopeFail and ScopeSuccess.
extern const Operations with_action[3];
extern const Operations with_brittle[3];
extern const Operations exit_with_move_only;

}  // namespace lifespan::adapter
