#include <gtest/gtest.h>

#include <exception>

#include "given/app.hpp"
#include "support/replay.hpp"
#include "support/trouble.hpp"

namespace lifespan {
namespace {

using support::Replay;
using support::Trouble;

// Plays the app: runs the lifespan on a fresh state, with `serve` for the time in between.
void run(const Lifespan& lifespan, const Serve& serve) {
  AppState state;
  lifespan(state, serve);
}

void nothing() {}

TEST(AppLifespan, MakingTheLifespanOpensNothing) {
  Resource r = new_resource();
  Lifespan lifespan;
  Replay replay{r};
  DO(lifespan = lifespan_for(r)).expect("closed []");
  DO(start(r));
  DO(lifespan = lifespan_for(r)).expect("open [open]");
  DO(lifespan = nullptr).expect("open [open]");
}

TEST(AppLifespan, ARunOpensThenServesOnceThenCloses) {
  Resource r = new_resource();
  Replay replay{r};
  int calls = 0;
  const Serve serve = [&] {
    replay.note("  serve() is called").check(++calls == 1, "only one call").expect("open [open]");
  };
  const Lifespan lifespan = lifespan_for(r);
  replay.act("lifespan(state, serve)", [&] { run(lifespan, serve); });
  replay.check(calls == 1, "it to have called serve()").expect("closed [open, close]");
}

TEST(AppLifespan, EachRunAttachesTheResourceItself) {
  Resource r = new_resource();
  Replay replay{r};
  const Lifespan lifespan = lifespan_for(r);
  for (int cycle = 0; cycle < 2; ++cycle) {
    AppState state;
    const Resource* attached = nullptr;
    const Serve serve = [&] {
      replay.act("  state.resource()", [&] { attached = &state.resource(); });
      replay.check(attached == &r, "r itself, not a copy");
    };
    replay.act("lifespan(state, serve)", [&] { lifespan(state, serve); });
    replay.check(attached != nullptr, "it to have called serve()");
  }
}

TEST(AppLifespan, AnExceptionFromServeClosesItAndPassesThrough) {
  Resource r = new_resource();
  Replay replay{r};
  const Lifespan lifespan = lifespan_for(r);
  const std::exception_ptr trouble = std::make_exception_ptr(Trouble());
  std::exception_ptr escaped;
  replay.act("serve() throws Trouble", [&] {
    try {
      run(lifespan, [&] { std::rethrow_exception(trouble); });
    } catch (...) {
      escaped = std::current_exception();
      throw;
    }
  });
  replay.throws<Trouble>().expect("closed [open, close]");
  replay.check(escaped == trouble, "the same exception, not a copy");
  DO(run(lifespan, nothing)).expect("closed [open, close, open, close]");
}

TEST(AppLifespan, AnExceptionOfAnyTypeClosesIt) {
  Resource r = new_resource();
  Replay replay{r};
  replay.act("serve() throws 7", [&] { run(lifespan_for(r), [] { throw 7; }); });
  replay.throws<int>().expect("closed [open, close]");
  replay.act("serve() throws AlreadyOpen",
             [&] { run(lifespan_for(r), [] { throw AlreadyOpen(); }); });
  replay.throws<AlreadyOpen>().expect("closed [open, close, open, close]");
  replay.act("serve() throws ResourceClosed",
             [&] { run(lifespan_for(r), [] { throw ResourceClosed(); }); });
  replay.throws<ResourceClosed>().expect("closed [open, close, open, close, open, close]");
}

TEST(AppLifespan, ItCanRunAgain) {
  Resource r = new_resource();
  Replay replay{r};
  const Lifespan lifespan = lifespan_for(r);
  DO(run(lifespan, nothing)).expect("closed [open, close]");
  DO(run(lifespan, nothing)).expect("closed [open, close, open, close]");
}

TEST(AppLifespan, AnOpenResourceIsRefusedAndLeftOpen) {
  Resource r = new_resource();
  Replay replay{r};
  const Lifespan lifespan = lifespan_for(r);
  const Serve serve = [&] { replay.note("  serve() is called").check(false, "no call"); };
  DO(start(r));
  DO(run(lifespan, serve)).throws<AlreadyOpen>().expect("open [open]");
  DO(stop(r));
  DO(run(lifespan, nothing)).expect("closed [open, close, open, close]");
}

TEST(AppLifespan, AStopWhileServingStillClosesOnce) {
  Resource r = new_resource();
  Replay replay{r};
  replay.act("serve() calls stop(r)", [&] { run(lifespan_for(r), [&] { stop(r); }); });
  replay.expect("closed [open, close]");
}

TEST(AppLifespan, TwoLifespansEachKeepTheirOwnResource) {
  Resource a = new_resource();
  Resource b = new_resource();
  Replay replay{a, b};
  const Lifespan of_a = lifespan_for(a);
  const Lifespan of_b = lifespan_for(b);
  replay.act("a's lifespan ends", [&] {
    run(of_a, [&] {
      replay.note("a's lifespan serves").expect("open [open] | closed []");
      DO(run(of_b, nothing)).expect("open [open] | closed [open, close]");
    });
  });
  replay.expect("closed [open, close] | closed [open, close]");
}

}  // namespace
}  // namespace lifespan
