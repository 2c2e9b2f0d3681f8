// Another right answer: the connections are locals of the run, and the handlers only watch them.
#include <memory>
#include <stdexcept>
#include <string>

#include "given/shop.hpp"

namespace lifespan {
namespace {

struct Link {
  Link(Databases& all, const std::string& name) : databases(all), id(all.connect(name)) {}
  ~Link() { databases.disconnect(id); }
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;

  Databases& databases;
  int id;
};

Handler asking(const std::shared_ptr<std::weak_ptr<Link>>& slot, const char* question) {
  return [slot, question](AppState&) {
    const std::shared_ptr<Link> link = slot->lock();
    return link ? Response{200, link->databases.ask(link->id, question)} : Response{503, ""};
  };
}

}  // namespace

App create_shop(Databases& databases) {
  const auto prices_slot = std::make_shared<std::weak_ptr<Link>>();
  const auto stock_slot = std::make_shared<std::weak_ptr<Link>>();
  App app([=, &databases](AppState&, const Serve& serve) {
    const auto prices = std::make_shared<Link>(databases, "prices");
    const auto stock = std::make_shared<Link>(databases, "stock");
    for (const int id : {prices->id, stock->id}) {
      if (databases.ask(id, "version") != "2") throw std::runtime_error("wrong version");
    }
    *prices_slot = prices;
    *stock_slot = stock;
    serve();
  });
  app.get("/price", asking(prices_slot, "price"));
  app.get("/stock", asking(stock_slot, "count"));
  app.get("/health", [](AppState&) { return Response{200, "ok"}; });
  return app;
}

}  // namespace lifespan
