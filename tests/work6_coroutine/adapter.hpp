// The learner's Session, as the tests see it. Only adapter.cpp includes session.hpp, so a save does
// not recompile the tests, and a class that is half written still builds.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "given/resource.hpp"

namespace lifespan::work6 {

struct Abilities {
  bool copy;
  bool move_construct;
  bool move_assign;
  bool move_without_throwing;
};

extern const Abilities can;

struct Box;
// The tests' own coroutine. It keeps `token` in its frame, and calls `work` before each of its two
// yields and before its end, with a guard for `name` alive.
Box* start_probe(EventLog& log, const std::string& name, const std::shared_ptr<int>& token,
                 const std::function<void()>& work);
Box* start_named(EventLog& log, std::string& name);
Box* start_with_temporary(EventLog& log, const std::string& name);
Box* start_replica(EventLog& log, int number);

bool resume(Box& box);
// Call each only if the Session can do that.
Box* move_construct(Box& from);
void move_assign(Box& to, Box& from);
void destroy(Box* box);

}  // namespace lifespan::work6
