// A small web app in the shape of FastAPI, for steps 6 to 8.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "given/resource.hpp"

namespace lifespan {

// What the lifespan shares with the request handlers.
class AppState {
 public:
  // Remembers where the resource is. It makes no copy.
  void attach(Resource& resource);
  // Throws std::logic_error if none is attached.
  Resource& resource() const;

 private:
  Resource* resource_ = nullptr;
};

// Python's `yield`: answers requests, and returns when it is time to shut down.
using Serve = std::function<void()>;
// Starts up, calls serve() once, and cleans up.
using Lifespan = std::function<void(AppState&, const Serve&)>;

struct Response {
  int status = 0;
  std::string body;
};

// 200, with {"ready":true} or {"ready":false}.
Response json_response(Readiness readiness);

// A handler that throws is answered with a 500.
using Handler = std::function<Response(AppState&)>;

class App {
 public:
  // An app with no lifespan: nothing starts and nothing is attached.
  App();
  // Keeps the lifespan for a client or a server to run later.
  explicit App(Lifespan lifespan);

  // Has `handler` answer every GET of `path`.
  void get(std::string path, Handler handler);

  // A GET with no lifespan and no socket: the mistake in the worksheet's story.
  Response handle(const std::string& path);

 private:
  friend class Server;

  struct Route {
    std::string path;
    Handler handler;
  };

  void run_lifespan(const Serve& serve);
  Response respond(const std::string& method, const std::string& path);

  Lifespan lifespan_;
  AppState state_;
  std::vector<Route> routes_;
};

class Server;

// Python's `with TestClient(app)`: runs the lifespan, and talks real HTTP on a free loopback port.
class TestClient {
 public:
  // Returns once the lifespan serves. Rethrows a start-up failure.
  explicit TestClient(App app);
  // Shuts down. A destructor must not throw, so a shutdown failure is lost: see close().
  ~TestClient();

  TestClient(const TestClient&) = delete;
  TestClient& operator=(const TestClient&) = delete;

  Response get(const std::string& path);

  // Shuts down, and rethrows a shutdown failure. A second call does nothing.
  void close();

 private:
  std::unique_ptr<Server> server_;
  int exceptions_at_start_;
};

// You write these.
Lifespan lifespan_for(Resource& resource);                    // step 6
App create_app(Resource& resource);                           // step 7
std::string exercise(Resource& resource, bool fail = false);  // step 8

}  // namespace lifespan
