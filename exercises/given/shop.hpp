// The shop of repair fix3. docs/repairs/fix3_shop.md has its contract.
#pragma once

#include <string>

#include "given/app.hpp"

namespace lifespan {

// The database servers. A test supplies its own.
class Databases {
 public:
  Databases() = default;
  virtual ~Databases() = default;
  Databases(const Databases&) = delete;
  Databases& operator=(const Databases&) = delete;

  // Gives the number of a new connection, 0 or more. If it throws, there is none.
  virtual int connect(const std::string& name) = 0;
  // May throw.
  virtual std::string ask(int connection, const std::string& question) = 0;
  // Once for each connection.
  virtual void disconnect(int connection) noexcept = 0;
};

// `databases` must outlive the app and its copies.
App create_shop(Databases& databases);

}  // namespace lifespan
