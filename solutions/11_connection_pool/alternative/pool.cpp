#include <utility>

#include "given/pool.hpp"

namespace lifespan {

Lease::Lease(Lease&& other) noexcept { *this = std::move(other); }

Lease& Lease::operator=(Lease&& other) noexcept {
  if (this == &other) return *this;
  if (pool_ != nullptr) pool_->give_back(std::move(connection_));
  pool_ = std::exchange(other.pool_, nullptr);
  connection_ = std::move(other.connection_);
  return *this;
}

Lease::~Lease() {
  if (pool_ != nullptr) pool_->give_back(std::move(connection_));
}

// First in, first out.
Lease Pool::acquire() {
  std::unique_lock lock(mutex_);
  while (!closed_) {
    if (!idle_.empty()) {
      Lease lease(*this, idle_.front());
      idle_.erase(idle_.begin());
      return lease;
    }
    changed_.wait(lock);
  }
  throw PoolClosed("no more loans");
}

void Pool::give_back(Connection connection) noexcept {
  {
    const std::scoped_lock lock(mutex_);
    if (!closed_) idle_.push_back(std::move(connection));
  }
  changed_.notify_all();
}

void Pool::close() {
  std::vector<Connection> closing;
  {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    closing.swap(idle_);
  }
  changed_.notify_all();
}

}  // namespace lifespan
