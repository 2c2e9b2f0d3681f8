// Step 11: a connection pool. Read docs/production/11_connection_pool.md first.
//
// The classes are declared in given/pool.hpp. Many threads use one pool.
//   - acquire() lends a connection that nobody else has, and waits until there is one.
//   - A Lease returns its connection when it is destroyed or assigned over. A moved-from one
//     returns nothing. Assigning a lease to itself neither loses its connection nor lets it be
//     lent twice.
//   - close() closes the idle connections without waiting, and from then on acquire() throws
//     PoolClosed, in threads that were waiting too. A second close() does nothing.
//   - A connection on loan goes on working, and closes when it is returned.
#include <utility>

#include "given/pool.hpp"

namespace lifespan {

// TODO: write all six.

Lease::Lease(Lease&& other) noexcept {}

Lease& Lease::operator=(Lease&& other) noexcept { return *this; }

Lease::~Lease() {}

Lease Pool::acquire() { throw PoolClosed(); }

void Pool::give_back(Connection connection) noexcept {}

void Pool::close() {}

}  // namespace lifespan
