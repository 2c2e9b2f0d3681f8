#include <gtest/gtest.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "given/dispatcher.hpp"
#include "given/subscribers.hpp"
#include "support/journal.hpp"
#include "support/replay.hpp"
#include "support/trouble.hpp"

namespace lifespan {
namespace {

using namespace support;

using Handle = std::optional<Subscription>;

// Each row shows which handlers have run, and which failures have been logged.
class EverySubscriber : public testing::Test {
 protected:
  // Subscribes a handler that does `more`, and then notes its name.
  void subscribe(
      Handle& handle, const std::string& name, const std::function<void()>& more = [] {}) {
    handle.emplace(dispatcher->subscribe(money_withdrawn, name, [this, name, more](const Event&) {
      more();
      ran.add(name);
    }));
  }

  // Subscribes a handler that notes its name, and then throws.
  template <class Error>
  void subscribe_failing(Handle& handle, const std::string& name, const Error& error) {
    subscribe(handle, name, [this, name, error] {
      ran.add(name);
      throw Error(error);
    });
  }

  Replay& publish() {
    return replay.act("publish", [&] { dispatcher->publish({"w1"}); });
  }

  Journal ran;
  Journal logged;
  std::optional<Dispatcher> dispatcher{std::in_place,
                                       [this](const std::string& name) { logged.add(name); }};
  Handle a;
  Handle b;
  Handle c;
  Replay replay{[this] { return "ran " + ran.text() + " logged " + logged.text(); }};
};

TEST_F(EverySubscriber, ALoneSubscriberRuns) {
  publish().expect("ran [] logged []");
  DO(subscribe(a, "a"));
  publish().expect("ran [a] logged []");
}

TEST_F(EverySubscriber, TheOldSubscriberStillRunsWhenOneIsAdded) {
  DO(subscribe(a, "z"));
  DO(subscribe(b, "b"));
  publish().expect("ran [z, b] logged []");
  DO(subscribe(c, "b"));
  publish().expect("ran [z, b, z, b, b] logged []");
}

TEST_F(EverySubscriber, EveryHandlerRunsEvenWhenSomeThrow) {
  replay.act("a throws Trouble, b throws 7", [&] {
    subscribe_failing(a, "a", Trouble());
    subscribe_failing(b, "b", 7);
    subscribe(c, "c");
  });
  publish().throws<Trouble>().expect("ran [a, b, c] logged [a, b]");
  DO(a.reset());
  publish().throws<int>().expect("ran [a, b, c, b, c] logged [a, b, b]");
  DO(b.reset());
  publish();
}

TEST_F(EverySubscriber, ASubscriptionRemovesJustItsOwnHandler) {
  DO(subscribe(a, "a"), subscribe(b, "b"));
  DO(subscribe(c, "a"));
  DO(a.reset());
  publish().expect("ran [b, a] logged []");
  DO(subscribe(a, "new"), b.reset(), c.reset());
  publish().expect("ran [b, a, new] logged []");
}

TEST_F(EverySubscriber, ANewSubscriptionIsNeverTakenForAnOldOne) {
  DO(subscribe(a, "a"), subscribe(b, "b"));
  DO(a.reset(), subscribe(c, "c"), c.reset());
  publish().expect("ran [b] logged []");
}

TEST_F(EverySubscriber, ARemovedHandlerIsLetGo) {
  const auto captured = std::make_shared<int>();
  DO(subscribe(a, "a", [captured] {}));
  DO(a.reset()).check(captured.use_count() == 1, "what it captured to be released");
}

TEST_F(EverySubscriber, AHandlerMayPublish) {
  Handle d;
  replay.act("a will publish, for c and d", [&] {
    subscribe(a, "a", [this] { dispatcher->publish({"r1", money_refunded}); });
    subscribe(b, "b");
    c.emplace(dispatcher->subscribe(money_refunded, "c", [this](const Event&) { ran.add("c"); }));
    d.emplace(dispatcher->subscribe(money_refunded, "d", [this](const Event&) { ran.add("d"); }));
  });
  publish().expect("ran [c, d, a, b] logged []");
}

TEST_F(EverySubscriber, AMovedSubscriptionLastsAndMayOutliveTheDispatcher) {
  DO(subscribe(a, "a"));
  DO(b.emplace(std::move(*a)), a.reset());
  publish().expect("ran [a] logged []");
  DO(dispatcher.reset(), b.reset());
}

TEST_F(EverySubscriber, AHandlerMayUnsubscribeItselfAndOthers) {
  replay.act("a will remove a and b", [&] {
    subscribe(a, "a", [this] { a.reset(), b.reset(); });
    subscribe(b, "b");
    subscribe(c, "c");
  });
  publish().expect("ran [a, c] logged []");
  publish().expect("ran [a, c, c] logged []");
}

TEST_F(EverySubscriber, OneAddedDuringAnEventStartsWithTheNext) {
  replay.act("a will add b", [&] {
    subscribe(a, "a", [this] {
      if (!b) subscribe(b, "b");
    });
  });
  publish().expect("ran [a] logged []");
  publish().expect("ran [a, a, b] logged []");
}

TEST_F(EverySubscriber, AHandlerKeepsItsStateAndItsOwnDispatcher) {
  replay.act("a handler that counts", [&] {
    a.emplace(dispatcher->subscribe(
        money_withdrawn, "count",
        [this, calls = 0](const Event&) mutable { ran.add(std::to_string(++calls)); }));
  });
  publish();
  publish().expect("ran [1, 2] logged []");
  Dispatcher other([](const std::string&) {});
  DO(other.publish({"w2"})).expect("ran [1, 2] logged []");
}

TEST_F(EverySubscriber, AllFiveSubscribersOfTheBankDoTheirWork) {
  using Texts = std::vector<std::string>;
  Bank bank;
  std::vector<Subscription> subscriptions;
  const auto add = [&](const char* type, void (Bank::*member)(const Event&)) {
    subscriptions.push_back(dispatcher->subscribe(type, "bank", std::bind_front(member, &bank)));
  };
  replay.act("all five subscribe", [&] {
    add(money_withdrawn, &Bank::send_notice);
    add(money_withdrawn, &Bank::forecast_spending);
    add(money_withdrawn, &Bank::categorise);
    add(money_withdrawn, &Bank::alert_on_anomaly);
    add(money_refunded, &Bank::classify_refund);
  });
  replay.act("two withdrawals and a refund", [&] {
    dispatcher->publish({"w1", money_withdrawn, 450, "Corner Cafe"});
    dispatcher->publish({"w2", money_withdrawn, 20450, "Night Rail"});
    dispatcher->publish({"r1", money_refunded, 450, "Charged twice"});
  });
  replay.check(bank.notices == Texts{"4.50 at Corner Cafe", "204.50 at Night Rail"}, "two notices");
  replay.check(bank.next_withdrawal_cents == 5450, "a forecast from both withdrawals");
  replay.check(bank.categories == Texts{"food", "travel"}, "two categories");
  replay.check(bank.warnings == Texts{"unusually large: w2"}, "one warning");
  replay.check(bank.refund_reasons == Texts{"duplicate charge"}, "one refund reason");
}

}  // namespace
}  // namespace lifespan
