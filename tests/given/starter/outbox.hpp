// Step 15: the tables, and what you write in exercises/15_outbox_ledger/outbox.cpp.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "given/dispatcher.hpp"
#include "given/sqlite.hpp"

namespace lifespan {

// Given. Each is one statement, and throws DatabaseError if that fails.
void insert_withdrawal(Database& database, const Event& event);
void insert_into_outbox(Database& database, const Event& event);
std::vector<Event> pending_events(Database& database);  // Oldest first.
void acknowledge(Database& database, const Event& event);

// Given. Makes withdrawals, outbox and ledger(event_id, kind), unless they are there.
void create_tables(Database& database);

// You write the rest.
class Transaction {
 public:
  [[nodiscard]] explicit Transaction(Database& database);
  ~Transaction();

  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  void commit();

 private:
  Database& database_;
  bool committed_ = false;
};

void withdraw(Database& database, const Event& event);
void relay(Database& database, Dispatcher& dispatcher);
void send_once(Database& database, const Event& event, const std::string& kind,
               const std::function<void()>& send);

}  // namespace lifespan
