// A habit of the solution. No learner is graded on it.
#include <gtest/gtest.h>

#include <sqlite3.h>

#include <string>

#include "given/sqlite.hpp"
#include "sinks.hpp"
#include "support/scratch_folder.hpp"

namespace lifespan {
namespace {

TEST(SinkHabits, ALineThatCannotBeBoundIsNotStoredAsNull) {
  const support::ScratchFolder folder;
  Database database("log.db");
  database.execute("CREATE TABLE lines(text)");
  TableSink sink("log.db");
  sqlite3_hard_heap_limit64(sqlite3_memory_used() + (1 << 20));
  EXPECT_THROW(sink.write(std::string(2 << 20, 'x')), DatabaseError);
  sqlite3_hard_heap_limit64(0);
  EXPECT_TRUE(database.execute("SELECT 1 FROM lines").empty());
}

}  // namespace
}  // namespace lifespan
