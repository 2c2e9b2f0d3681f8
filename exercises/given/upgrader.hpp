// The upgrade of repair fix6. docs/repairs/fix6_upgrader.md has its contract.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace lifespan {

// One of the things that a Site or a migration may throw. It is worth trying again.
class SiteBusy : public std::runtime_error {
 public:
  SiteBusy() : std::runtime_error("the site is busy") {}
};

// A web site and its database. A test supplies its own.
class Site {
 public:
  Site() = default;
  virtual ~Site() = default;
  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;

  virtual int version() const noexcept = 0;

  // In maintenance, visitors are shown a notice and no pages.
  virtual bool in_maintenance() const noexcept = 0;
  virtual void set_maintenance(bool on) noexcept = 0;

  // If begin() throws, there is no transaction. If commit() throws, there still is one.
  virtual void begin() = 0;
  virtual void commit(int new_version) = 0;
  // Only when there is a transaction.
  virtual void roll_back() noexcept = 0;

  virtual void log(const std::string& line) noexcept = 0;
};

struct Migration {
  int version = 0;
  std::function<void()> run;
};

int upgrade(Site& site, const std::vector<Migration>& migrations);

}  // namespace lifespan
