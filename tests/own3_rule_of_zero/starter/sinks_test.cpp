// Your own tests for step own3. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt own3
#include <gtest/gtest.h>

#include <sqlite3.h>

#include <memory>
#include <type_traits>
#include <utility>

#include "sinks.hpp"
#include "support/scratch_folder.hpp"
#include "support/system_calls.hpp"

namespace lifespan {
namespace {

using namespace support;

TEST(MySinks, ATableSinkWrites) {
  const ScratchFolder folder;
  Database("a.db").execute("CREATE TABLE lines(text)");
  TableSink("a.db").write("hello");
  EXPECT_EQ(Database("a.db").execute("SELECT text FROM lines").size(), 1U);
}

// TODO: the test above never looks at what is still held. SystemCalls knows which files are open,
// and sqlite3_memory_used() is 0 when SQLite has no handle left.

}  // namespace
}  // namespace lifespan
