#include <functional>

#include "given/resource.hpp"

namespace lifespan {
namespace {

struct Closer {
  EventLog& log;
  ~Closer() { log.emplace_back("close"); }
};

}  // namespace

void run_logged(EventLog& log, const std::function<void()>& work) {
  log.emplace_back("open");
  const Closer closer{log};
  work();
}

}  // namespace lifespan
