#include <exception>
#include <utility>

#include "given/services.hpp"

namespace lifespan {

namespace {

// Empties the list from the back, and returns the first error.
std::exception_ptr unwind(std::vector<Service>& started) noexcept {
  if (started.empty()) return nullptr;
  const Service last = std::move(started.back());
  started.pop_back();
  try {
    last.stop();
  } catch (...) {
    unwind(started);
    return std::current_exception();
  }
  return unwind(started);
}

}  // namespace

ServiceGroup::ServiceGroup(std::vector<Service> services) {
  services_.reserve(services.size());
  for (Service& service : services) {
    try {
      service.start();
    } catch (...) {
      unwind(services_);
      throw;
    }
    services_.push_back(std::move(service));
  }
}

ServiceGroup::~ServiceGroup() { unwind(services_); }

void ServiceGroup::close() {
  if (const std::exception_ptr error = unwind(services_)) std::rethrow_exception(error);
}

}  // namespace lifespan
