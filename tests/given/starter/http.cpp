#include "given/http.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include <future>
#include <stdexcept>
#include <utility>

namespace lifespan {
namespace {

constexpr const char* loopback = "127.0.0.1";

void configure(httplib::Server& server, const HttpOptions& options) {
  // The library's default adds SO_REUSEPORT, with which two servers silently share a port.
  server.set_socket_options([]([[maybe_unused]] auto socket) {
#ifndef _WIN32  // There this too would share the port.
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
#endif
  });
  server.set_tcp_nodelay(true);
  server.set_keep_alive_max_count(1);  // An idle keep-alive connection would delay shutdown.
  server.set_keep_alive_timeout(options.patience.count());
  server.set_read_timeout(options.patience);
  server.set_write_timeout(options.patience);
}

int bind_port(httplib::Server& server, int port) {
  if (port == 0) {
    port = server.bind_to_any_port(loopback);
    if (port < 0) throw std::runtime_error("cannot listen on any port of 127.0.0.1");
  } else if (!server.bind_to_port(loopback, port)) {
    throw std::runtime_error(
        fmt::format("cannot listen on 127.0.0.1:{}: the port is in use or reserved", port));
  }
  return port;
}

}  // namespace

struct HttpServer::Listener {
  httplib::Server server;
  int port = 0;
  std::promise<void> running;
  std::future<void> listening;  // Last, so that its thread is waited for before the server goes.
};

HttpServer::HttpServer(Responder responder, HttpOptions options)
    : listener_(std::make_unique<Listener>()) {
  httplib::Server& server = listener_->server;
  configure(server, options);
  server.set_pre_routing_handler([responder = std::move(responder)](const httplib::Request& request,
                                                                    httplib::Response& reply) {
    const Response response = responder(request.method, request.path);
    reply.status = response.status;
    reply.set_content(response.body,
                      response.body.starts_with('{') ? "application/json" : "text/plain");
    return httplib::Server::HandlerResponse::Handled;
  });

  // A stop() that comes before the server runs is lost. The library asks for its thread pool
  // just after it starts to run, which is the moment to wait for.
  server.new_task_queue = [this] {
    listener_->running.set_value();
    return new httplib::ThreadPool(4);
  };
  listener_->port = bind_port(server, options.port);
  const std::future<void> running = listener_->running.get_future();
  listener_->listening = std::async(std::launch::async, [&server] { server.listen_after_bind(); });
  running.wait();
}

HttpServer::~HttpServer() { listener_->server.stop(); }

int HttpServer::port() const { return listener_->port; }

Response http_request(int port, const std::string& method, const std::string& path) {
  httplib::Client client(loopback, port);
  client.set_tcp_nodelay(true);
  client.set_read_timeout(HttpOptions{}.patience);
  httplib::Request request;
  request.method = method;
  request.path = path;
  const httplib::Result result = client.send(request);
  if (!result) throw std::runtime_error(fmt::format("{} {} got no response", method, path));
  return {result->status, result->body};
}

}  // namespace lifespan
