#pragma once

#include "system/process.hpp"

namespace scopelings {

// Where a stranger's code is compiled and run. The kinds are in sandbox.hpp.
class Confinement {
 public:
  virtual ~Confinement() = default;

  // The command needs the system and `readable`. What it writes lasts only in `writable`, which
  // is empty when it is the stranger's code itself that runs.
  virtual Finished run(Command command, const Paths& readable, const fs::path& writable) const = 0;
};

}  // namespace scopelings
