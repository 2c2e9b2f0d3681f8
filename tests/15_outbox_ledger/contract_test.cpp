#include <gtest/gtest.h>
#include <sqlite3.h>

#include <algorithm>
#include <cstdio>
#include <optional>
#include <string>
#include <vector>

#include "given/outbox.hpp"
#include "support/failures.hpp"
#include "support/journal.hpp"
#include "support/quiet.hpp"
#include "support/replay.hpp"
#include "support/sequences.hpp"
#include "support/trouble.hpp"
#include "support/unwinding.hpp"

namespace lifespan {
namespace {

using namespace support;

// The contract's clauses.
constexpr const char* guards =
    "A Transaction begins when it is made, and rolls back when it is destroyed unless commit() has "
    "succeeded. Its destructor never throws.";
constexpr const char* withdraws =
    "withdraw() stores the withdrawal and its outbox row, both or neither. An error passes "
    "through.";
constexpr const char* relays =
    "relay() publishes each pending event once, oldest first, and acknowledges it only if every "
    "handler succeeded.";
constexpr const char* retries =
    "A failed event stays pending, holds up no other, and is not rethrown.";
constexpr const char* sends =
    "send_once() calls send() unless the ledger has this event's id with this kind, and records "
    "that once send() has returned. What send() throws passes through.";

// Each row shows the ids in two tables, and the e-mails that have been sent.
struct Scene {
  explicit Scene(std::string name = ":memory:") : file(std::move(name)) { reopen(); }

  void reopen() {
    db.emplace(file);
    db->execute("PRAGMA synchronous = OFF");  // No test cuts the power.
    create_tables(*db);
  }

  std::string ids_in(const std::string& table) {
    Journal ids;
    for (const Row& row : db->execute("SELECT id FROM " + table + " ORDER BY id"))
      ids.add(row.front());
    return ids.text();
  }

  // `action` is ABORT, which undoes the one statement, or ROLLBACK, which ends the transaction.
  void break_table(const std::string& table, const std::string& action) {
    db->execute("DROP TRIGGER IF EXISTS broken");
    db->execute("CREATE TRIGGER broken BEFORE INSERT ON " + table + " BEGIN SELECT RAISE(" +
                action + ", 'broken'); END");
  }

  void subscribe(const EventHandler& handler) {
    subscriptions.push_back(dispatcher.subscribe(money_withdrawn, "subscriber", handler));
  }

  void mail(const Event& event, const std::string& kind) {
    send_once(*db, event, kind, sent.adder(event.id + ' ' + kind));
  }

  const Event w1{"w1"};
  const Event w2{"w2"};
  const std::string file;
  std::optional<Database> db;
  Dispatcher dispatcher{[](const std::string&) {}};
  std::vector<Subscription> subscriptions;
  Journal sent;
  Replay replay{[this] {
    return "stored " + ids_in("withdrawals") + " pending " + ids_in("outbox") + " sent " +
           sent.text();
  }};
};

// On a real file, in the scratch folder that the judge runs the tests in.
class OutboxLedger : public testing::Test, protected Scene {
 protected:
  OutboxLedger()
      : Scene(std::string(testing::UnitTest::GetInstance()->current_test_info()->name()) + ".db") {}
  ~OutboxLedger() override { std::remove(file.c_str()); }
};

constexpr const char* left_open = "a transaction is left open";

TEST_F(OutboxLedger, ATransactionRollsBackUnlessCommitted) {
  replay.clause(guards).when("a Transaction is destroyed without commit()");
  replay.act("{ begin; insert w1 }", [&] {
    const Transaction transaction(*db);
    insert_withdrawal(*db, w1);
  });
  replay.expect("stored [] pending [] sent []");
  replay.when("a Transaction is committed");
  replay.act("{ begin; insert w2; commit }", [&] {
    Transaction transaction(*db);
    insert_withdrawal(*db, w2);
    transaction.commit();
  });
  DO(reopen()).expect("stored [w2] pending [] sent []");
}

TEST_F(OutboxLedger, ACommittedTransactionLeavesTheNextOneAlone) {
  replay.clause(guards).when("a committed Transaction is destroyed after the next one has begun");
  std::optional<Transaction> first;
  std::optional<Transaction> next;
  DO(first.emplace(*db), first->commit());
  DO(next.emplace(*db), first.reset())
      .check(db->in_transaction(), "next to be open still", "the next one is ended too");
}

TEST_F(OutboxLedger, AFailedCommitIsRolledBack) {
  replay.clause(guards).when("commit() fails");
  // A deferred foreign key is checked only at COMMIT, which then fails and leaves it all open.
  db->execute("PRAGMA foreign_keys = ON");
  db->execute("CREATE TABLE fees (id REFERENCES withdrawals DEFERRABLE INITIALLY DEFERRED)");
  replay.act("{ begin; insert; commit fails }", [&] {
    Transaction transaction(*db);
    insert_withdrawal(*db, w1);
    db->execute("INSERT INTO fees VALUES ('nobody')");
    transaction.commit();
  });
  replay.throws<DatabaseError>().expect("stored [] pending [] sent []");
}

TEST_F(OutboxLedger, AWithdrawalAndItsEventAreStoredTogether) {
  replay.clause(withdraws).when("withdraw() has returned");
  DO(withdraw(*db, w1));
  DO(reopen()).expect("stored [w1] pending [w1] sent []");
}

TEST_F(OutboxLedger, IfEitherInsertFailsNeitherIsStored) {
  replay.clause(withdraws).when("one of withdraw()'s two inserts fails");
  for (const char* table : {"outbox", "withdrawals"}) {
    break_table(table, "ABORT");
    replay.act((std::string("withdraw; ") + table + " fails").c_str(), [&] { withdraw(*db, w1); });
    replay.throws<DatabaseError>().expect("stored [] pending [] sent []");
    replay.check(!db->in_transaction(), "no transaction to be left open", left_open);
  }
}

TEST_F(OutboxLedger, TheGuardSurvivesAFailedRollback) {
  replay.clause(guards).when("SQLite has rolled back by itself, so that ROLLBACK fails");
  break_table("outbox", "ROLLBACK");
  replay.act("withdraw; SQLite rolls back", [&] { withdraw(*db, w1); });
  replay.throws<DatabaseError>().expect("stored [] pending [] sent []");
}

TEST_F(OutboxLedger, TheLedgerIsKeyedOnEventAndKind) {
  replay.clause(sends).when("one event has two kinds of mail, one with an apostrophe");
  DO(mail(w1, "notice"));
  DO(mail(w1, "it's odd")).expect("stored [] pending [] sent [w1 notice, w1 it's odd]");
  replay.when("a second event has its mail, and the first is sent again");
  DO(mail(w2, "notice"), mail(w1, "it's odd"));
  replay.expect("stored [] pending [] sent [w1 notice, w1 it's odd, w2 notice]");
}

TEST_F(OutboxLedger, AFailedSendIsTriedAgain) {
  replay.clause(sends).when("send() throws");
  replay.act("send() throws", [&] { send_once(*db, w1, "notice", [] { throw Trouble(); }); });
  replay.throws<Trouble>();
  replay.when("a mail is tried again after send() has thrown");
  DO(mail(w1, "notice")).expect("stored [] pending [] sent [w1 notice]");
}

TEST_F(OutboxLedger, AHandledEventIsAcknowledged) {
  replay.clause(relays).when("w2 and then w1 are withdrawn, and relay() runs twice");
  subscribe([this](const Event& event) { sent.add(event.id); });
  DO(withdraw(*db, w2), withdraw(*db, w1));
  DO(relay(*db, dispatcher));
  DO(relay(*db, dispatcher)).expect("stored [w1, w2] pending [] sent [w2, w1]");
}

TEST_F(OutboxLedger, AFailedEventComesAgainEvenAfterAReopen) {
  replay.clause(retries).when("a handler throws an int on w1, and w2 is fine");
  bool broken = true;
  subscribe([this](const Event& event) { sent.add(event.id); });
  subscribe([&](const Event& event) {
    if (broken && event.id == "w1") throw 7;
  });
  DO(withdraw(*db, w1), withdraw(*db, w2));
  replay.act("relay; a handler fails on w1", [&] { relay(*db, dispatcher); });
  replay.expect("stored [w1, w2] pending [w1] sent [w1, w2]");
  replay.when("relay() runs again after the handler is mended");
  DO(reopen(), broken = false);
  DO(relay(*db, dispatcher)).expect("stored [w1, w2] pending [] sent [w1, w2, w1]");
}

TEST_F(OutboxLedger, NothingIsRecordedBeforeItHasHappened) {
  replay.clause(sends).when("another connection looks while a handler is sending");
  // What another connection sees during a handler is what a crash there would leave.
  std::size_t pending = 0;
  std::size_t recorded = 1;
  subscribe([&](const Event& event) {
    send_once(*db, event, "notice", [&] {
      Database after_a_crash(file);
      pending = pending_events(after_a_crash).size();
      recorded = after_a_crash.execute("SELECT 1 FROM ledger").size();
    });
  });
  DO(withdraw(*db, w1), relay(*db, dispatcher));
  replay.clause(relays).check(pending == 1, "w1 to stay in the outbox while its handler runs",
                              "the event has left the outbox already");
  replay.clause(sends).check(recorded == 0, "an empty ledger while send() runs",
                             "the ledger has its row already");
}

TEST_F(OutboxLedger, ARedeliveryRepeatsNoMail) {
  replay.clause(sends).when("an event comes again because another handler failed");
  subscribe([this](const Event& event) { mail(event, "notice"); });
  subscribe([](const Event&) { throw Trouble(); });
  DO(withdraw(*db, w1), relay(*db, dispatcher));
  DO(reopen(), relay(*db, dispatcher)).expect("stored [w1] pending [w1] sent [w1 notice]");
}

TEST_F(OutboxLedger, ATransactionThatCannotBeginLeavesTheOpenOneAlone) {
  replay.clause(guards).when("a second Transaction is tried inside the first");
  replay.act("the first commits", [&] {
    Transaction first(*db);
    insert_withdrawal(*db, w1);
    replay.act("{ begin; insert w1; begin again }", [&] {
      try {
        const Transaction second(*db);
      } catch (const DatabaseError&) {
      }
    });
    first.commit();
  });
  replay.expect("stored [w1] pending [] sent []")
      .check(!db->in_transaction(), "no open transaction", left_open);
}

TEST_F(OutboxLedger, OnlyCommitDecidesEvenDuringUnwinding) {
  replay.clause(guards).when("an exception leaves the block before commit()");
  DO(const Transaction transaction(*db); insert_withdrawal(*db, w1); throw 7).throws<int>();
  replay.expect("stored [] pending [] sent []")
      .when("an exception leaves the block after commit()");
  DO(Transaction transaction(*db); insert_withdrawal(*db, w1); transaction.commit(); throw 7)
      .throws<int>();
  replay.check(!db->in_transaction(), "no open transaction", left_open)
      .expect("stored [w1] pending [] sent []");
  replay.clause(withdraws).when("withdraw() is called during unwinding");
  DO(during_unwinding([&] { withdraw(*db, w2); })).expect("stored [w1, w2] pending [w2] sent []");
}

TEST_F(OutboxLedger, ARepeatedWithdrawalIsAnErrorAndChangesNothing) {
  replay.clause(withdraws).when("the same withdrawal is made twice");
  DO(withdraw(*db, w1));
  DO(withdraw(*db, w1)).throws<DatabaseError>().expect("stored [w1] pending [w1] sent []");
  DO(acknowledge(*db, w1));
  DO(withdraw(*db, w1)).throws<DatabaseError>().expect("stored [w1] pending [] sent []");
}

TEST(OutboxLedgerSweep, AnEventArrivesAsItWasStored) {
  Scene scene;
  Replay& replay = scene.replay;
  const Event given{"it's 100%", money_refunded, -5, "O'Neil; \"cafe\""};
  Event got;
  const Subscription refunds = scene.dispatcher.subscribe(money_refunded, "refunds",
                                                          [&](const Event& event) { got = event; });
  replay.clause(relays).when("an event has another type, and quotes in its text");
  DO(withdraw(*scene.db, given), withdraw(*scene.db, scene.w1), relay(*scene.db, scene.dispatcher));
  replay.check(got.id == given.id && got.cents == given.cents && got.note == given.note,
               "the handler to get it whole", "its handler does not get it as it was given");
  replay.expect("stored [it's 100%, w1] pending [] sent []");
}

TEST(OutboxLedgerSweep, OneRelayDeliversALongBacklog) {
  const Quiet quiet;
  Scene scene;
  std::vector<int> order;
  scene.subscribe([&](const Event& event) {
    order.push_back(event.cents);
    if (event.cents < 150) throw Trouble();
  });
  for (int number = 0; number < 300; ++number)
    insert_into_outbox(*scene.db, {std::to_string(number * 7 % 300), money_withdrawn, number});
  Replay replay{[&] {
    return std::to_string(order.size()) + " published, " +
           std::to_string(pending_events(*scene.db).size()) + " pending";
  }};
  replay.clause(retries).when("300 events are pending, and the first 150 fail");
  DO(relay(*scene.db, scene.dispatcher))
      .check(order.size() == 300, "300 to be published", "not each is published once")
      .expect("300 published, 150 pending");
  replay.clause(relays).check(std::is_sorted(order.begin(), order.end()), "oldest first",
                              "they are not published oldest first");
}

TEST(OutboxLedgerSweep, KeysThatAreNearlyEqualAreDifferent) {
  const std::vector<Row> keys{
      {"w1", "notice"}, {"W1", "notice"}, {"w1", "Notice"},  {"w_", "notice"},  {"w%", "not%"},
      {"w1", "notic_"}, {"w?", "*"},      {"w1 ", "notice"}, {"w1", "notice "}, {"w10", "notice"},
      {"w", "1notice"}, {"notice", "w1"}, {"1", "a"},        {"01", "a"},       {"1.0", "a"},
      {"", "a"},        {"a", ""},        {"o'clock", "'"},  {"w1", "notices"}, {"w1", "not"}};
  Scene scene;
  const auto expect_sent = [&](const std::string& id, const std::string& kind, bool is_new) {
    scene.sent.clear();
    const std::string key = "id \"" + id + "\", kind \"" + kind + '"';
    Replay replay{scene.sent.state()};
    replay.clause(sends).when(is_new ? "the ledger has keys like " + key + ", but not that one"
                                     : "the ledger has " + key + " already");
    replay.act("send_once: " + key,
               [&] { send_once(*scene.db, {id}, kind, scene.sent.adder("send()")); });
    replay.expect(is_new ? "[send()]" : "[]");
    replay.check(
        scene.db->execute("SELECT 1 FROM ledger WHERE event_id = ? AND kind = ?", {id, kind})
                .size() == 1,
        "a row with that id and kind", "the ledger ends up with no such row");
  };
  for (const bool is_new : {true, false}) {
    for (const Row& key : keys) expect_sent(key[0], key[1], is_new);
    for (const std::string glue : {":", "/", "|", ",", " ", "-", "_", ".", "#", ";"}) {
      expect_sent("a" + glue + "b", "c", is_new);
      expect_sent("a", "b" + glue + "c", is_new);
    }
  }
}

TEST(OutboxLedgerSweep, TheLedgerAloneDecides) {
  Scene other;
  other.mail(other.w1, "notice");
  Scene scene;
  Replay& replay = scene.replay;
  replay.clause(sends).when(
      "the mail was sent for another database, but this one's ledger is empty");
  DO(scene.mail(scene.w1, "notice")).expect("stored [] pending [] sent [w1 notice]");
  replay.when("someone else has put the row in the ledger");
  DO(scene.db->execute("INSERT INTO ledger VALUES ('w2', 'notice')"));
  DO(scene.mail(scene.w2, "notice")).expect("stored [] pending [] sent [w1 notice]");
}

// Whether the new event goes out in this relay() or the next is left open.
TEST_F(OutboxLedger, AHandlerMayWithdraw) {
  subscribe([this](const Event& event) {
    sent.add(event.id);
    if (event.id == "w1") withdraw(*db, w2);
  });
  replay.clause(relays).when("a handler makes a new withdrawal during relay()");
  DO(withdraw(*db, w1), relay(*db, dispatcher));
  DO(relay(*db, dispatcher)).expect("stored [w1, w2] pending [] sent [w1, w2]");
}

constexpr Kind kinds[]{kind<Trouble>, kind<int>, kind<std::bad_alloc>, kind<KindOf<DatabaseError>>};

TEST(OutboxLedgerSweep, EveryFailurePointOfAHandler) {
  const auto fail_one = [](Failures& failures) {
    Scene scene;
    Replay& replay = scene.replay;
    std::string failed;
    scene.subscribe([&](const Event& event) {
      scene.sent.add(event.id);
      if (failures.failed().empty()) failed = event.id;
      failures.point("the handler of " + event.id);
    });
    replay.clause(retries).act("three withdrawals; relay", [&] {
      for (const char* id : {"w1", "w2", "w3"}) withdraw(*scene.db, {id});
      relay(*scene.db, scene.dispatcher);
    });
    replay.expect("stored [w1, w2, w3] pending [" + (failures.thrown() != nullptr ? failed : "") +
                  "] sent [w1, w2, w3]");
  };
  every_failure_point(fail_one, kinds);
}

TEST(OutboxLedgerSweep, EveryFailurePointOfASend) {
  const auto fail_it = [](Failures& failures) {
    Scene scene;
    Replay& replay = scene.replay;
    replay.clause(sends).act("send_once", [&] {
      send_once(*scene.db, scene.w1, "notice", [&] { failures.point("send()"); });
    });
    replay.throws(failures.thrown())
        .check(!scene.db->in_transaction(), "no open transaction", left_open);
    replay.act("the same again", [&] { scene.mail(scene.w1, "notice"); });
    replay.expect(failures.thrown() != nullptr ? "stored [] pending [] sent [w1 notice]"
                                               : "stored [] pending [] sent []");
  };
  every_failure_point(fail_it, kinds);
}

// While it is set, each statement that changes something is a failure point.
Failures* statements_fail = nullptr;

int authorise(void* /*unused*/, int action, const char* what, const char* /*column*/,
              const char* /*database*/, const char* /*trigger*/) {
  const bool changes =
      action == SQLITE_INSERT || action == SQLITE_TRANSACTION || action == SQLITE_SAVEPOINT;
  if (!changes || statements_fail == nullptr) return SQLITE_OK;
  return statements_fail->is_turn_of(
             action == SQLITE_INSERT ? std::string("the insert into ") + what : what)
             ? SQLITE_DENY
             : SQLITE_OK;
}

int on_each_new_connection(sqlite3* connection, char** /*error*/, const void* /*api*/) {
  return sqlite3_set_authorizer(connection, authorise, nullptr);
}

TEST(OutboxLedgerSweep, EveryFailurePointOfAWithdrawal) {
  sqlite3_auto_extension(reinterpret_cast<void (*)()>(on_each_new_connection));
  every_failure_point([](Failures& failures) {
    Scene scene;
    Replay& replay = scene.replay;
    bool threw = false;
    replay.clause(withdraws).act("withdraw(db, w1)", [&] {
      statements_fail = &failures;
      try {
        withdraw(*scene.db, scene.w1);
      } catch (const DatabaseError&) {
        threw = true;
      }
      statements_fail = nullptr;
    });
    replay.result(threw ? "a DatabaseError" : "no error");
    replay.expect(threw ? "stored [] pending [] sent []" : "stored [w1] pending [w1] sent []");
    replay.check(!scene.db->in_transaction(), "no open transaction", left_open);
  });
}

TEST(OutboxLedgerSweep, EverySequenceOfWithdrawalsAndRelays) {
  every_sequence(4, [](Sequence& sequence) {
    Scene scene;
    Replay& replay = scene.replay;
    std::string failing;
    scene.subscribe([&](const Event& event) {
      scene.sent.add(event.id);
      if (event.id == failing) throw Trouble();
    });
    // Ids go down, so that their order is not the order of age.
    Row pending;
    std::string stored;
    Journal published;
    for (char id = 'z'; sequence.goes_on(); --id) {
      const int call = sequence.choose(pending.empty() ? 2 : 3);
      if (call == 0) {
        replay.clause(withdraws).when("a withdrawal follows these calls");
        replay.act(std::string("withdraw ") + id, [&] { withdraw(*scene.db, {{id}}); });
        pending.push_back({id});
        stored.insert(0, stored.empty() ? "" : ", ").insert(0, std::string{id});
      } else {
        failing = call == 2 ? pending.front() : "";
        replay.clause(call == 2 ? retries : relays)
            .when(call == 2 ? "the oldest event fails after these calls"
                            : "relay() follows these calls");
        replay.act(call == 2 ? "relay; " + failing + " fails" : "relay",
                   [&] { relay(*scene.db, scene.dispatcher); });
        for (const std::string& each : pending) published.add(each);
        pending.resize(call == 2 ? 1 : 0);
      }
      Journal waiting;
      for (auto each = pending.rbegin(); each != pending.rend(); ++each) waiting.add(*each);
      replay.expect("stored [" + stored + "] pending " + waiting.text() + " sent " +
                    published.text());
    }
  });
}

}  // namespace
}  // namespace lifespan
