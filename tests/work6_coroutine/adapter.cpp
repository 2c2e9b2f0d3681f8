#include "adapter.hpp"

#include <cstdlib>
#include <type_traits>
#include <utility>

#include "session.hpp"

namespace lifespan::work6 {
namespace {

// NOLINTBEGIN(performance-unnecessary-value-param): the frame must have its own.
Session probe(EventLog& log, std::string name, std::shared_ptr<int> token,
              std::function<void()> work) {
  const Opened guard(log, name);
  for (*token = 0; *token < 2; ++*token) {
    work();
    co_yield serving;
  }
  work();
  log.push_back("flush " + name);
}
// NOLINTEND(performance-unnecessary-value-param)

// Templates, so that what the class lacks is never compiled.
template <class S>
S moved_from(S& from) {
  if constexpr (std::is_move_constructible_v<S>) return S(std::move(from));
  std::abort();
}

template <class S>
void assign(S& to, S& from) {
  if constexpr (std::is_move_assignable_v<S>) to = std::move(from);
}

}  // namespace

const Abilities can{
    .copy = std::is_constructible_v<Session, Session&> || std::is_assignable_v<Session&, Session&>,
    .move_construct = std::is_move_constructible_v<Session>,
    .move_assign = std::is_move_assignable_v<Session>,
    .move_without_throwing = std::is_nothrow_move_constructible_v<Session> &&
                             std::is_nothrow_move_assignable_v<Session>};

struct Box {
  Session session;
};

Box* start_probe(EventLog& log, const std::string& name, const std::shared_ptr<int>& token,
                 const std::function<void()>& work) {
  return new Box{probe(log, name, token, work)};
}
Box* start_named(EventLog& log, std::string& name) { return new Box{lifespan_of(log, name)}; }
Box* start_with_temporary(EventLog& log, const std::string& name) {
  return new Box{lifespan_of(log, std::string(name))};
}
Box* start_replica(EventLog& log, int number) { return new Box{replica_lifespan(log, number)}; }

bool resume(Box& box) { return box.session.resume(); }
Box* move_construct(Box& from) { return new Box{moved_from(from.session)}; }
void move_assign(Box& to, Box& from) { assign(to.session, from.session); }
void destroy(Box* box) { delete box; }

}  // namespace lifespan::work6
