// Repair fix3: the shop. docs/repairs/fix3_shop.md says what it must do.
#include "given/shop.hpp"

#include <list>
#include <memory>
#include <stdexcept>
#include <string>

namespace lifespan {
namespace {

class Connection {
 public:
  Connection(Databases& databases, const std::string& name)
      : databases_(databases), id_(databases.connect(name)) {}
  ~Connection() { databases_.disconnect(id_); }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  std::string ask(const std::string& question) const { return databases_.ask(id_, question); }

 private:
  Databases& databases_;
  int id_;
};

// What the lifespan and the handlers share.
struct Shop {
  std::list<Connection> connections;
  const Connection* stock = nullptr;
  const Connection* prices = nullptr;
};

const Connection& connect(Shop& shop, Databases& databases, const std::string& name) {
  const Connection& connection = shop.connections.emplace_back(databases, name);
  if (connection.ask("version") != "2") throw std::runtime_error(name + " has the wrong version");
  return connection;
}

Response answer(const Connection* connection, const std::string& question) {
  if (connection == nullptr) return {503, "closed"};
  return {200, connection->ask(question)};
}

}  // namespace

App create_shop(Databases& databases) {
  const auto shop = std::make_shared<Shop>();

  App app([shop, &databases](AppState&, const Serve& serve) {
    shop->stock = &connect(*shop, databases, "stock");
    shop->prices = &connect(*shop, databases, "prices");
    serve();
    shop->stock = nullptr;
    shop->prices = nullptr;
  });

  app.get("/health", [](AppState&) { return Response{200, "ok"}; });
  app.get("/stock", [shop](AppState&) { return answer(shop->stock, "count"); });
  app.get("/price", [shop](AppState&) { return answer(shop->prices, "price"); });
  return app;
}

}  // namespace lifespan
