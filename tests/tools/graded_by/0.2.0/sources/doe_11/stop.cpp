#include "given/resource.hpp"

void lifespan::stop(Resource& r) noexcept {
  r.open = false;
  r.events->push_back("close");
}
