#include "given/server.hpp"

#include <stdexcept>
#include <utility>

namespace lifespan {

Server::Server(App app, HttpOptions options) : app_(std::move(app)), options_(options) {
  std::future<bool> started = started_.get_future();
  thread_ = std::thread([this] { run_lifespan(); });
  if (!started.get()) close();  // Joins the thread, and throws what went wrong.
}

Server::~Server() { shut_down(); }

void Server::close() {
  shut_down();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Server::shut_down() noexcept {
  if (!thread_.joinable()) return;
  stopping_.set_value();
  thread_.join();
}

void Server::run_lifespan() noexcept {
  try {
    app_.run_lifespan([this] { serve(); });
    if (!served_) throw std::logic_error("the lifespan returned without calling serve()");
  } catch (...) {
    failure_ = std::current_exception();
  }
  if (!served_) started_.set_value(false);
}

void Server::serve() {
  if (served_) throw std::logic_error("the lifespan called serve() a second time");
  const HttpServer http([this](const std::string& method,
                               const std::string& path) { return app_.respond(method, path); },
                        options_);
  port_ = http.port();
  served_ = true;
  started_.set_value(true);
  stop_requested_.wait();
}

}  // namespace lifespan
