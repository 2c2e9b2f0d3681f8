#include <functional>

#include "given/resource.hpp"

namespace lifespan {

void run_logged(EventLog& log, const std::function<void()>& work) {
  log.emplace_back("open");
  try {
    work();
  } catch (...) {
    log.emplace_back("close");
    throw;
  }
  log.emplace_back("close");
}

}  // namespace lifespan
