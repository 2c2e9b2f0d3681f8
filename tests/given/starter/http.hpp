// HTTP on 127.0.0.1. This keeps cpp-httplib, which is slow to compile, out of every other file.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>

#include "given/app.hpp"

namespace lifespan {

struct HttpOptions {
  int port = 0;  // 0 takes any free port.
  // How long a silent connection is kept, and so how long it can delay shutdown. The default
  // is long so that a busy machine cannot fail a test.
  std::chrono::seconds patience{600};
};

// Listens from construction to destruction. The destructor waits for requests in flight.
class HttpServer {
 public:
  // Called on the server's threads, at most four at a time. It must not throw.
  using Responder = std::function<Response(const std::string& method, const std::string& path)>;

  // Throws std::runtime_error if the port cannot be had.
  explicit HttpServer(Responder responder, HttpOptions options = {});
  ~HttpServer();

  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;

  int port() const;

 private:
  struct Listener;
  std::unique_ptr<Listener> listener_;
};

// Throws std::runtime_error if no response comes.
Response http_request(int port, const std::string& method, const std::string& path);

}  // namespace lifespan
