// Model tests for the hunt of step own3.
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

TEST(MySinks, TheBaseHasAVirtualDestructor) { EXPECT_TRUE(std::has_virtual_destructor_v<Sink>); }

TEST(MySinks, AFailedOpenHoldsNothing) {
  const ScratchFolder folder;
  EXPECT_THROW(TableSink("absent/a.db"), DatabaseError);
  EXPECT_EQ(sqlite3_memory_used(), 0);
}

TEST(MySinks, AssignmentReleasesTheOldDatabase) {
  const ScratchFolder folder;
  Database("a.db").execute("CREATE TABLE lines(text)");
  const SystemCalls calls;
  {
    TableSink sink("a.db");
    sink = TableSink("a.db");
  }
  EXPECT_EQ(calls.open_files(), "[]");
}

}  // namespace
}  // namespace lifespan
