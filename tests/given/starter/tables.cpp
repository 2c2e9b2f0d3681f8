// The given half of outbox.hpp.
#include "given/outbox.hpp"

namespace lifespan {

void create_tables(Database& database) {
  database.execute("CREATE TABLE IF NOT EXISTS withdrawals (id TEXT PRIMARY KEY, cents INTEGER)");
  database.execute(
      "CREATE TABLE IF NOT EXISTS outbox (id TEXT PRIMARY KEY, type TEXT, cents INTEGER, note "
      "TEXT)");
  database.execute(
      "CREATE TABLE IF NOT EXISTS ledger (event_id TEXT, kind TEXT, PRIMARY KEY (event_id, kind))");
}

void insert_withdrawal(Database& database, const Event& event) {
  database.execute("INSERT INTO withdrawals VALUES (?, ?)",
                   {event.id, std::to_string(event.cents)});
}

void insert_into_outbox(Database& database, const Event& event) {
  database.execute("INSERT INTO outbox VALUES (?, ?, ?, ?)",
                   {event.id, event.type, std::to_string(event.cents), event.note});
}

std::vector<Event> pending_events(Database& database) {
  std::vector<Event> events;
  for (const Row& row :
       database.execute("SELECT id, type, cents, note FROM outbox ORDER BY rowid")) {
    events.push_back({row[0], row[1], std::stoi(row[2]), row[3]});
  }
  return events;
}

void acknowledge(Database& database, const Event& event) {
  database.execute("DELETE FROM outbox WHERE id = ?", {event.id});
}

}  // namespace lifespan
