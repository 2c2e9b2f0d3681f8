#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <vector>

#include "given/services.hpp"
#include "support/journal.hpp"
#include "support/replay.hpp"
#include "support/trouble.hpp"

namespace lifespan {
namespace {

using namespace support;

// Three services, a, b and c. In the journal, +a is a call of a's start and -a of its stop.
class PartialStartup : public testing::Test {
 protected:
  PartialStartup() {
    for (const std::string name : {"a", "b", "c"}) {
      services.push_back({journal.adder('+' + name), journal.adder('-' + name)});
    }
  }

  template <class Error>
  static void make_throw(std::function<void()>& call, const Error& error) {
    call = [call, error] {
      call();
      throw Error(error);
    };
  }

  Replay& start(const char* label = "the group starts") {
    return replay.act(label, [&] { group.emplace(services); });
  }

  Journal journal;
  std::vector<Service> services;
  std::optional<ServiceGroup> group;
  Replay replay{journal.state()};
};

TEST_F(PartialStartup, TheyStartInOrderAndStopInReverse) {
  start().expect("[+a, +b, +c]");
  DO(group->close()).expect("[+a, +b, +c, -c, -b, -a]");
}

TEST_F(PartialStartup, TheDestructorCloses) {
  start();
  DO(group.reset()).expect("[+a, +b, +c, -c, -b, -a]");
}

TEST_F(PartialStartup, NothingIsStoppedTwice) {
  start();
  DO(group->close());
  DO(group->close());
  DO(group.reset()).expect("[+a, +b, +c, -c, -b, -a]");
}

TEST_F(PartialStartup, AnEmptyGroupIsFine) {
  services.clear();
  start();
  DO(group->close()).expect("[]");
}

TEST_F(PartialStartup, AFailedStartStopsJustThoseBeforeIt) {
  make_throw(services[2].start, Trouble());
  start("c fails to start").throws<Trouble>().expect("[+a, +b, +c, -b, -a]");
  journal.clear();
  make_throw(services[1].start, 7);
  start("afresh: b fails").throws<int>().expect("[+a, +b, -a]");
  journal.clear();
  make_throw(services[0].start, Trouble());
  start("afresh: a fails").throws<Trouble>().expect("[+a]");
}

TEST_F(PartialStartup, AFailedRollbackGoesOnAndKeepsTheStartError) {
  make_throw(services[2].start, Trouble());
  make_throw(services[1].stop, 7);
  start("c fails, and so does b's stop").throws<Trouble>().expect("[+a, +b, +c, -b, -a]");
}

TEST_F(PartialStartup, EveryStopRunsWhicheverOneThrows) {
  for (Service& service : services) {
    const Service sound = service;
    make_throw(service.stop, 7);
    journal.clear();
    start("afresh, with one bad stop");
    DO(group->close()).throws<int>().expect("[+a, +b, +c, -c, -b, -a]");
    DO(group->close(), group.reset()).expect("[+a, +b, +c, -c, -b, -a]");
    service = sound;
  }
}

TEST_F(PartialStartup, TheFirstStopErrorIsTheOneReported) {
  make_throw(services[2].stop, Trouble());
  make_throw(services[0].stop, std::logic_error("later"));
  start("c's and a's stops will throw");
  DO(group->close()).throws<Trouble>().expect("[+a, +b, +c, -c, -b, -a]");
}

TEST_F(PartialStartup, TheDestructorNeverThrows) {
  make_throw(services[1].stop, 7);
  start("b's stop will throw");
  DO(group.reset()).expect("[+a, +b, +c, -c, -b, -a]");
}

}  // namespace
}  // namespace lifespan
