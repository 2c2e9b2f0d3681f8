#pragma once

#include "harness/this_test.hpp"

namespace support {

// For a test that calls the answer hundreds of times. While it lives, what is printed counts
// towards no limit, and is shown only if the test ends there.
using Quiet = harness::QuietUnlessFailing;

}  // namespace support
