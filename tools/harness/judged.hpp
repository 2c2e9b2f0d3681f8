// What the tracer asks of the test program's main().
#pragma once

#include "harness/report.hpp"

namespace harness {

// Null unless the judge wants a trace.
Trace* tracing();
bool test_has_begun();

}  // namespace harness
