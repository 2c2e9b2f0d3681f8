// Include this in tests that make HTTP requests. The library sets itself up at its first one, which
// would otherwise be paid for in each test's process, and again by the search for leaks there.
#pragma once

#include "given/app.hpp"
#include "support/record.hpp"

namespace support {

inline const auto warm_http = before_tests = [] { lifespan::TestClient(lifespan::App()).get("/"); };

}  // namespace support
