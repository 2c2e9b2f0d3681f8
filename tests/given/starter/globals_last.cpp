// For step work4. This file is linked after yours.
#include "given/log_file.hpp"

namespace lifespan {
namespace {

const Straggler last_straggler;
const Greeter last_greeter;

}  // namespace
}  // namespace lifespan
