// Runs an app: its lifespan on a thread of its own, and HTTP while that lifespan serves.
#pragma once

#include <exception>
#include <future>
#include <thread>

#include "given/app.hpp"
#include "given/http.hpp"

namespace lifespan {

class Server {
 public:
  // Returns once the lifespan serves. Rethrows a start-up failure.
  explicit Server(App app, HttpOptions options = {});
  ~Server();

  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  int port() const { return port_; }

  // Shuts down, and rethrows a shutdown failure. A second call does nothing.
  void close();

 private:
  void run_lifespan() noexcept;
  void serve();
  void shut_down() noexcept;

  App app_;
  HttpOptions options_;
  int port_ = 0;
  bool served_ = false;
  std::exception_ptr failure_;
  std::promise<bool> started_;  // False if the lifespan ended without serving.
  std::promise<void> stopping_;
  std::future<void> stop_requested_ = stopping_.get_future();
  std::thread thread_;
};

}  // namespace lifespan
