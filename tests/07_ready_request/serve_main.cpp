// `scopelings serve`: runs create_app() on the port in argv[1] until SIGINT or SIGTERM.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <csignal>
#include <cstdio>
#include <exception>
#include <string>

#include "given/server.hpp"

namespace {

void print_events(const lifespan::Resource& resource) {
  fmt::print("events: [{}]\n", fmt::join(*resource.events, ", "));
  std::fflush(stdout);
}

}  // namespace

int main(int argc, char** argv) {
  // Blocked before any thread starts, so that only the sigwait below receives them.
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGINT);
  sigaddset(&stop_signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);

  lifespan::Resource resource = lifespan::new_resource();
  int status = 0;
  try {
    const int port = argc > 1 ? std::stoi(argv[1]) : 0;
    lifespan::Server server(lifespan::create_app(resource), {port, std::chrono::seconds(1)});
    fmt::print("Serving. Try: curl http://127.0.0.1:{}/ready\nCtrl-C stops it.\n", server.port());
    print_events(resource);
    int received = 0;
    sigwait(&stop_signals, &received);
    server.close();
    fmt::print("\nStopped.\n");
  } catch (const std::exception& error) {
    fmt::print(stderr, "scopelings: {}. Try another with --port.\n", error.what());
    status = 2;
  }
  fmt::print("The resource is {}.\n", resource.open ? "still open" : "closed");
  print_events(resource);
  return status;
}
