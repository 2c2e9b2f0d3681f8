#include <exception>
#include <stdexcept>
#include <utility>

#include "given/app.hpp"
#include "given/client_observer.hpp"
#include "given/server.hpp"

namespace lifespan {
namespace {

ClientObserver* observer = nullptr;

}  // namespace

ClientObserver::ClientObserver() { observer = this; }

ClientObserver::~ClientObserver() { observer = nullptr; }

TestClient::TestClient(App app) : exceptions_at_start_(std::uncaught_exceptions()) {
  if (observer != nullptr) observer->starting();
  server_ = std::make_unique<Server>(std::move(app));
}

TestClient::~TestClient() {
  try {
    close();
  } catch (...) {
    // Throwing from here during unwinding would end the program. Call close() to see the error.
  }
}

Response TestClient::get(const std::string& path) {
  if (!server_) throw std::logic_error("the client is closed");
  Response response = http_request(server_->port(), "GET", path);
  if (observer != nullptr) observer->answered(path, response);
  return response;
}

void TestClient::close() {
  const std::unique_ptr<Server> server = std::move(server_);
  if (!server) return;
  server->close();
  if (observer != nullptr) {
    observer->stopped(std::uncaught_exceptions() > exceptions_at_start_ ||
                      std::current_exception() != nullptr);
  }
}

}  // namespace lifespan
