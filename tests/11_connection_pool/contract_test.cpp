#include <gtest/gtest.h>

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "given/pool.hpp"
#include "support/journal.hpp"
#include "support/replay.hpp"
#include "support/threads.hpp"
#include "support/trouble.hpp"

namespace lifespan {
namespace {

using namespace support;

// A pool of two real connections. The journal notes when one of them closes.
class ConnectionPool : public testing::Test {
 protected:
  Connection connect() {
    return {new Database, [this](Database* database) {
              delete database;
              journal.add("closed");
            }};
  }

  void borrow(std::optional<Lease>& lease) { lease.emplace(pool.acquire()); }

  // Borrows on another thread, and holds on until `release` opens.
  std::function<void()> waiter() {
    return [this] {
      const Lease lease = pool.acquire();
      journal.add("waiter served");
      release.wait();
    };
  }

  const Watchdog watchdog;
  Journal journal;
  Latch release;
  Pool pool{{connect(), connect()}};
  std::optional<Lease> x;
  std::optional<Lease> y;
  Replay replay{journal.state()};
};

TEST_F(ConnectionPool, NoConnectionIsLentTwice) {
  DO(borrow(x), borrow(y));
  replay.check(&x->connection() != &y->connection(), "two different connections");
  DO(x->connection().execute("CREATE TABLE mine (n)"));
  DO(x.reset(), borrow(x));
  DO(x->connection().execute("SELECT n FROM mine")).expect("[]");
}

TEST_F(ConnectionPool, AnExceptionReturnsTheConnection) {
  DO(borrow(x));
  DO(const Lease z = pool.acquire(); throw Trouble()).throws<Trouble>();
  DO(borrow(y)).expect("[]");
}

TEST_F(ConnectionPool, EachReturnServesOneWaiter) {
  DO(borrow(x), borrow(y));
  Task first(waiter());
  Task second(waiter());
  replay.act("two threads call acquire()", settle).expect("[]");
  DO(pool.wake_spuriously(), settle()).expect("[]");
  DO(x.reset(), y.reset());
  replay.act("the waiters wake", [&] { journal.wait_for(2); })
      .expect("[waiter served, waiter served]");
  Task third(waiter());
  replay.act("a third thread calls it", settle).expect("[waiter served, waiter served]");
  release.open();
  DO(third.join());
}

TEST_F(ConnectionPool, AMovedFromLeaseReturnsNothing) {
  DO(borrow(x), borrow(y));
  const Database* const lent = &x->connection();
  std::optional<Lease> moved;
  DO(moved.emplace(std::move(*x)), x.reset());
  replay.check(&moved->connection() == lent, "the new lease to hold the connection");
  release.open();
  Task task(waiter());
  replay.act("a thread calls acquire()", settle).expect("[]");
  DO(moved.reset(), task.join()).expect("[waiter served]");
}

TEST_F(ConnectionPool, AssigningOverALeaseReturnsItsConnection) {
  DO(borrow(x), borrow(y));
  const Database* const replaced = &x->connection();
  const Database* const kept = &y->connection();
  DO(*x = std::move(*y)).expect("[]").check(&x->connection() == kept, "x to hold y's connection");
  std::optional<Lease> z;
  DO(borrow(z)).check(&z->connection() == replaced, "the connection that x had");
}

TEST_F(ConnectionPool, AnAssignedLeaseReturnsToItsOwnPool) {
  Pool other({connect()});
  DO(borrow(x));
  DO(*x = other.acquire());
  DO(x.reset());
  DO(const Lease again = other.acquire()).expect("[]");
}

TEST_F(ConnectionPool, ClosingWakesEveryWaiter) {
  DO(borrow(x), borrow(y));
  Task first(waiter());
  Task second(waiter());
  replay.act("two threads call acquire()", settle);
  DO(pool.close());
  DO(first.join()).throws<PoolClosed>();
  DO(second.join()).throws<PoolClosed>().expect("[]");
}

TEST_F(ConnectionPool, ClosingSparesWhatIsOnLoan) {
  DO(borrow(x));
  DO(pool.close()).expect("[closed]");
  DO(pool.close()).expect("[closed]");
  DO(x->connection().execute("SELECT 1"));
  DO(borrow(y)).throws<PoolClosed>();
  DO(x.reset()).expect("[closed, closed]");
  DO(borrow(y)).throws<PoolClosed>();
}

// settle() orders these calls in time, but tells ThreadSanitizer nothing. Only the pool's own
// lock can show it that they do not race. The threads linger, as it forgets those that have ended.
TEST_F(ConnectionPool, EveryCallTakesTheLock) {
  DO(borrow(x));
  Task returning([this] { x.reset(), release.wait(); });
  settle();
  Task borrowing([this] { borrow(y), release.wait(); });
  settle();
  Task closing([this] { pool.close(); });
  settle();
  release.open();
  DO(returning.join(), borrowing.join(), closing.join()).expect("[closed]");
}

}  // namespace
}  // namespace lifespan
