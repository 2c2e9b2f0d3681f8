#include "given/outbox.hpp"

namespace lifespan {

Transaction::Transaction(Database& database) : database_(database) {
  database.execute("BEGIN IMMEDIATE");
}

Transaction::~Transaction() {
  try {
    if (!committed_ && database_.in_transaction()) database_.execute("ROLLBACK");
  } catch (...) {
  }
}

void Transaction::commit() {
  database_.execute("END");
  committed_ = true;
}

void withdraw(Database& database, const Event& event) {
  Transaction both(database);
  insert_into_outbox(database, event);
  insert_withdrawal(database, event);
  both.commit();
}

void relay(Database& database, Dispatcher& dispatcher) {
  const std::vector<Event> events = pending_events(database);
  for (const Event& event : events) {
    bool handled = true;
    try {
      dispatcher.publish(event);
    } catch (...) {
      handled = false;
    }
    if (handled) acknowledge(database, event);
  }
}

void send_once(Database& database, const Event& event, const std::string& kind,
               const std::function<void()>& send) {
  for (const Row& row :
       database.execute("SELECT kind FROM ledger WHERE event_id = ?", {event.id})) {
    if (row.front() == kind) return;
  }
  send();
  database.execute("INSERT OR IGNORE INTO ledger (event_id, kind) VALUES (?, ?)", {event.id, kind});
}

}  // namespace lifespan
