#include <utility>

#include "given/resource.hpp"

namespace lifespan {

void start(Resource& resource) {
  struct StartedTwice : AlreadyOpen {
    StartedTwice() : AlreadyOpen("started twice") {}
  };
  if (std::exchange(resource.open, true)) throw StartedTwice();
  resource.events->emplace_back("open");
}

}  // namespace lifespan
