#include "given/app.hpp"

#include <stdexcept>
#include <utility>

namespace lifespan {

void AppState::attach(Resource& resource) { resource_ = &resource; }

Resource& AppState::resource() const {
  if (resource_ == nullptr) throw std::logic_error("no resource is attached to the app's state");
  return *resource_;
}

Response json_response(Readiness readiness) {
  return {200, readiness.ready ? R"({"ready":true})" : R"({"ready":false})"};
}

App::App() : App([](AppState&, const Serve& serve) { serve(); }) {}

App::App(Lifespan lifespan) : lifespan_(std::move(lifespan)) {}

void App::get(std::string path, Handler handler) {
  routes_.push_back({std::move(path), std::move(handler)});
}

Response App::handle(const std::string& path) { return respond("GET", path); }

void App::run_lifespan(const Serve& serve) {
  // However the lifespan ends, the app must not go on pointing at its resource.
  class Forget {
   public:
    explicit Forget(AppState& state) : state_(state) {}
    ~Forget() { state_ = {}; }
    Forget(const Forget&) = delete;
    Forget& operator=(const Forget&) = delete;

   private:
    AppState& state_;
  };
  const Forget forget(state_);
  lifespan_(state_, serve);
}

Response App::respond(const std::string& method, const std::string& path) {
  for (const Route& route : routes_) {
    if (route.path != path) continue;
    if (method != "GET") return {405, R"({"detail":"Method Not Allowed"})"};
    try {
      return route.handler(state_);
    } catch (...) {
      return {500, "Internal Server Error"};  // What went wrong is not the caller's business.
    }
  }
  return {404, R"({"detail":"Not Found"})"};
}

}  // namespace lifespan
