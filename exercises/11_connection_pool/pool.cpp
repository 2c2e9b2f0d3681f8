#include <utility>

#include "given/pool.hpp"

namespace lifespan {

Lease::Lease(Lease&& other) noexcept
    : pool_(other.pool_), connection_(std::move(other.connection_)) {}

// The old loan ends with `taken`. This is right for self-assignment too.
Lease& Lease::operator=(Lease&& other) noexcept {
  Lease taken(std::move(other));
  std::swap(pool_, taken.pool_);
  std::swap(connection_, taken.connection_);
  return *this;
}

Lease::~Lease() {
  if (connection_) pool_->give_back(std::move(connection_));
}

Lease Pool::acquire() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return closed_ || !idle_.empty(); });
  if (closed_) throw PoolClosed();
  Connection connection = std::move(idle_.back());
  idle_.pop_back();
  return {*this, std::move(connection)};
}

// The vector has held every connection before, so push_back does not allocate.
void Pool::give_back(Connection connection) noexcept {
  const std::lock_guard lock(mutex_);
  if (closed_) return;
  idle_.push_back(std::move(connection));
  changed_.notify_one();
}

void Pool::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  idle_.clear();
  changed_.notify_all();
}

}  // namespace lifespan
