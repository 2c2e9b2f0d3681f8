#pragma once

#include "system/process.hpp"

namespace scopelings {

// Where a stranger's code is compiled and run. The sandboxes are in classroom/sandbox.hpp.
class Confinement {
 public:
  virtual ~Confinement() = default;

  // The command needs the system and `readable`. What it writes lasts only in `writable`, which
  // is empty when it is the stranger's code itself that runs.
  virtual Finished run(Command command, const Paths& readable, const fs::path& writable) const = 0;
};

// The limits, and nothing else: for the user's own code, and --no-sandbox.
class Unconfined : public Confinement {
 public:
  Finished run(Command command, const Paths& /*readable*/,
               const fs::path& /*writable*/) const override {
    return scopelings::run(command);
  }
};

}  // namespace scopelings
