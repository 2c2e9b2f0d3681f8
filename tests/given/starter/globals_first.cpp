// For step work4. This file is linked before yours.
#include "given/log_file.hpp"

namespace lifespan {
namespace {

const Straggler first_straggler;
const Greeter first_greeter;

}  // namespace
}  // namespace lifespan
