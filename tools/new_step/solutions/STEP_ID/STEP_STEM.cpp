#include <functional>

#include "given/resource.hpp"

namespace lifespan {
namespace {

struct Closer {
  explicit Closer(EventLog& events) : log(events) {}
  ~Closer() { log.emplace_back("close"); }
  Closer(const Closer&) = delete;
  Closer& operator=(const Closer&) = delete;

  EventLog& log;
};

}  // namespace

void run_logged(EventLog& log, const std::function<void()>& work) {
  log.emplace_back("open");
  const Closer closer{log};
  work();
}

}  // namespace lifespan
