#include <gtest/gtest.h>

#include <cstdio>
#include <optional>
#include <string>
#include <vector>

#include "given/outbox.hpp"
#include "support/journal.hpp"
#include "support/replay.hpp"
#include "support/trouble.hpp"

namespace lifespan {
namespace {

using namespace support;

// Each row shows the ids in two tables, and the e-mails that have been sent.
class OutboxLedger : public testing::Test {
 protected:
  OutboxLedger() { reopen(); }
  ~OutboxLedger() override { std::remove(file.c_str()); }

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
  const std::string file =
      std::string(testing::UnitTest::GetInstance()->current_test_info()->name()) + ".db";
  std::optional<Database> db;
  Dispatcher dispatcher{[](const std::string&) {}};
  std::vector<Subscription> subscriptions;
  Journal sent;
  Replay replay{[this] {
    return "stored " + ids_in("withdrawals") + " outbox " + ids_in("outbox") + " sent " +
           sent.text();
  }};
};

TEST_F(OutboxLedger, ATransactionRollsBackUnlessCommitted) {
  replay.act("{ begin; insert w1 }", [&] {
    const Transaction transaction(*db);
    insert_withdrawal(*db, w1);
  });
  replay.expect("stored [] outbox [] sent []");
  replay.act("{ begin; insert w2; commit }", [&] {
    Transaction transaction(*db);
    insert_withdrawal(*db, w2);
    transaction.commit();
  });
  DO(reopen()).expect("stored [w2] outbox [] sent []");
}

TEST_F(OutboxLedger, ACommittedTransactionLeavesTheNextOneAlone) {
  std::optional<Transaction> first;
  std::optional<Transaction> next;
  DO(first.emplace(*db), first->commit());
  DO(next.emplace(*db), first.reset()).check(db->in_transaction(), "next to be open still");
}

TEST_F(OutboxLedger, AFailedCommitIsRolledBack) {
  // A deferred foreign key is checked only at COMMIT, which then fails and leaves it all open.
  db->execute("PRAGMA foreign_keys = ON");
  db->execute("CREATE TABLE fees (id REFERENCES withdrawals DEFERRABLE INITIALLY DEFERRED)");
  replay.act("{ begin; insert; commit fails }", [&] {
    Transaction transaction(*db);
    insert_withdrawal(*db, w1);
    db->execute("INSERT INTO fees VALUES ('nobody')");
    transaction.commit();
  });
  replay.throws<DatabaseError>().expect("stored [] outbox [] sent []");
}

TEST_F(OutboxLedger, AWithdrawalAndItsEventAreStoredTogether) {
  DO(withdraw(*db, w1));
  DO(reopen()).expect("stored [w1] outbox [w1] sent []");
}

TEST_F(OutboxLedger, IfEitherInsertFailsNeitherIsStored) {
  for (const char* table : {"outbox", "withdrawals"}) {
    break_table(table, "ABORT");
    replay.act((std::string("withdraw; ") + table + " fails").c_str(), [&] { withdraw(*db, w1); });
    replay.throws<DatabaseError>().expect("stored [] outbox [] sent []");
    replay.check(!db->in_transaction(), "no transaction to be left open");
  }
}

TEST_F(OutboxLedger, TheGuardSurvivesAFailedRollback) {
  break_table("outbox", "ROLLBACK");
  replay.act("withdraw; SQLite rolls back", [&] { withdraw(*db, w1); });
  replay.throws<DatabaseError>().expect("stored [] outbox [] sent []");
}

TEST_F(OutboxLedger, TheLedgerIsKeyedOnEventAndKind) {
  DO(mail(w1, "notice"));
  DO(mail(w1, "it's odd")).expect("stored [] outbox [] sent [w1 notice, w1 it's odd]");
  DO(mail(w2, "notice"), mail(w1, "it's odd"));
  replay.expect("stored [] outbox [] sent [w1 notice, w1 it's odd, w2 notice]");
}

TEST_F(OutboxLedger, AFailedSendIsTriedAgain) {
  replay.act("send() throws", [&] { send_once(*db, w1, "notice", [] { throw Trouble(); }); });
  replay.throws<Trouble>();
  DO(mail(w1, "notice")).expect("stored [] outbox [] sent [w1 notice]");
}

TEST_F(OutboxLedger, AHandledEventIsAcknowledged) {
  subscribe([this](const Event& event) { sent.add(event.id); });
  DO(withdraw(*db, w2), withdraw(*db, w1));
  DO(relay(*db, dispatcher));
  DO(relay(*db, dispatcher)).expect("stored [w1, w2] outbox [] sent [w2, w1]");
}

TEST_F(OutboxLedger, AFailedEventComesAgainEvenAfterAReopen) {
  bool broken = true;
  subscribe([this](const Event& event) { sent.add(event.id); });
  subscribe([&](const Event& event) {
    if (broken && event.id == "w1") throw 7;
  });
  DO(withdraw(*db, w1), withdraw(*db, w2));
  replay.act("relay; a handler fails on w1", [&] { relay(*db, dispatcher); });
  replay.expect("stored [w1, w2] outbox [w1] sent [w1, w2]");
  DO(reopen(), broken = false);
  DO(relay(*db, dispatcher)).expect("stored [w1, w2] outbox [] sent [w1, w2, w1]");
}

TEST_F(OutboxLedger, NothingIsRecordedBeforeItHasHappened) {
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
  replay.check(pending == 1, "w1 to stay in the outbox while its handler runs");
  replay.check(recorded == 0, "an empty ledger while send() runs");
}

TEST_F(OutboxLedger, ARedeliveryRepeatsNoMail) {
  subscribe([this](const Event& event) { mail(event, "notice"); });
  subscribe([](const Event&) { throw Trouble(); });
  DO(withdraw(*db, w1), relay(*db, dispatcher));
  DO(reopen(), relay(*db, dispatcher)).expect("stored [w1] outbox [w1] sent [w1 notice]");
}

}  // namespace
}  // namespace lifespan
