// Step 15: outbox and ledger. Read docs/production/15_outbox_ledger.md first.
//
// The declarations, and the helpers for the tables, are in given/outbox.hpp.
//   - A Transaction begins when it is made, and rolls back when it is destroyed unless commit()
//     has succeeded. Its destructor never throws.
//   - withdraw() stores the withdrawal and its outbox row, both or neither. Errors pass through.
//   - relay() publishes each pending event once, oldest first, and acknowledges it only if every
//     handler succeeded. A failed event stays pending, holds up no other, and is not rethrown.
//   - send_once() calls send() unless the ledger has this event's id with this kind, and records
//     that once send() has returned. What send() throws passes through.
#include "given/outbox.hpp"

namespace lifespan {

// TODO: write all six. The SQL for a transaction is BEGIN, COMMIT and ROLLBACK.

Transaction::Transaction(Database& database) : database_(database) {}

Transaction::~Transaction() {}

void Transaction::commit() {}

void withdraw(Database& database, const Event& event) {}

void relay(Database& database, Dispatcher& dispatcher) {}

void send_once(Database& database, const Event& event, const std::string& kind,
               const std::function<void()>& send) {}

}  // namespace lifespan
