#include "given/outbox.hpp"

namespace lifespan {

Transaction::Transaction(Database& database) : database_(database) { database_.execute("BEGIN"); }

Transaction::~Transaction() {
  if (committed_) return;
  try {
    database_.execute("ROLLBACK");
  } catch (const DatabaseError&) {
    // After some errors SQLite has rolled back already.
  }
}

void Transaction::commit() {
  database_.execute("COMMIT");
  committed_ = true;
}

void withdraw(Database& database, const Event& event) {
  Transaction transaction(database);
  insert_withdrawal(database, event);
  insert_into_outbox(database, event);
  transaction.commit();
}

void relay(Database& database, Dispatcher& dispatcher) {
  for (const Event& event : pending_events(database)) {
    try {
      dispatcher.publish(event);
    } catch (...) {
      continue;  // The dispatcher has logged it, and the next relay will try again.
    }
    acknowledge(database, event);
  }
}

// Recording comes last: a crash in between then repeats a notice, instead of losing it.
void send_once(Database& database, const Event& event, const std::string& kind,
               const std::function<void()>& send) {
  const Row key{event.id, kind};
  if (!database.execute("SELECT 1 FROM ledger WHERE event_id = ? AND kind = ?", key).empty())
    return;
  send();
  database.execute("INSERT INTO ledger VALUES (?, ?)", key);
}

}  // namespace lifespan
