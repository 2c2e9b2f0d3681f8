// All that needs GoogleTest's headers, which are slow to read. No sanitizer watches this unit, so
// one object serves under each.
#include "harness/lanes.cpp"
#include "harness/test_main.cpp"
#include "support/record.cpp"
