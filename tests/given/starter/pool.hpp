// Step 11. You write what is only declared here, in exercises/11_connection_pool/pool.cpp.
#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <utility>
#include <vector>

#include "given/sqlite.hpp"

namespace lifespan {

// The connection closes when its last pointer goes.
using Connection = std::shared_ptr<Database>;

class PoolClosed : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  PoolClosed() : std::runtime_error("the pool is closed") {}
};

class Pool;

// The loan of one connection. It can be moved but not copied, and its pool must outlive it.
class Lease {
 public:
  Lease(Lease&& other) noexcept;
  Lease& operator=(Lease&& other) noexcept;
  ~Lease();

  Database& connection() const { return *connection_; }

 private:
  friend class Pool;
  Lease(Pool& pool, Connection connection) : pool_(&pool), connection_(std::move(connection)) {}

  Pool* pool_ = nullptr;
  Connection connection_;  // Null once the lease has been moved from.
};

class Pool {
 public:
  explicit Pool(std::vector<Connection> connections) : idle_(std::move(connections)) {}

  [[nodiscard]] Lease acquire();
  void close();

  // C++ lets a waiting thread wake for no reason. The tests call this to make that happen.
  void wake_spuriously() { changed_.notify_all(); }

 private:
  friend class Lease;
  void give_back(Connection connection) noexcept;

  std::mutex mutex_;  // Guards idle_ and closed_.
  std::condition_variable changed_;
  std::vector<Connection> idle_;
  bool closed_ = false;
};

}  // namespace lifespan
