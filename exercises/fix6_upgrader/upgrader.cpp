// Repair fix6: the upgrade. docs/repairs/fix6_upgrader.md says what it must do.
#include "given/upgrader.hpp"

#include <algorithm>
#include <exception>
#include <string>
#include <vector>

namespace lifespan {
namespace {

// Keeps visitors out while it lives.
class Maintenance {
 public:
  explicit Maintenance(Site& site) : site_(site), was_on_(site.in_maintenance()) {
    site_.set_maintenance(true);
  }
  ~Maintenance() { site_.set_maintenance(was_on_); }
  Maintenance(const Maintenance&) = delete;
  Maintenance& operator=(const Maintenance&) = delete;

 private:
  Site& site_;
  bool was_on_;
};

// Rolls back unless it has been committed.
class Transaction {
 public:
  explicit Transaction(Site& site) : site_(site) { site_.begin(); }
  ~Transaction() {
    if (!is_committed_) site_.roll_back();
  }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  void commit(int version) {
    site_.commit(version);
    is_committed_ = true;
  }

 private:
  Site& site_;
  bool is_committed_ = false;
};

std::vector<Migration> newer_than(int version, std::vector<Migration> migrations) {
  std::erase_if(migrations, [&](const Migration& each) { return each.version <= version; });
  std::sort(migrations.begin(), migrations.end(),
            [](const Migration& a, const Migration& b) { return a.version < b.version; });
  return migrations;
}

void migrate(Site& site, const Migration& migration) {
  try {
    Transaction transaction(site);
    migration.run();
    transaction.commit(migration.version);
  } catch (const std::exception& error) {
    site.log(std::to_string(migration.version) + ": " + error.what());
    throw error;
  }
}

}  // namespace

int upgrade(Site& site, const std::vector<Migration>& migrations) {
  const std::vector<Migration>& pending = newer_than(site.version(), migrations);
  if (pending.empty()) return 0;

  Maintenance{site};
  for (const Migration& migration : pending) migrate(site, migration);
  return static_cast<int>(pending.size());
}

}  // namespace lifespan
