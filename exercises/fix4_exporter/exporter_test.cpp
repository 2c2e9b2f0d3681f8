// Your own tests for fix4. They must pass on correct code and fail on the program as reported:
//   ./scopelings hunt fix4
#include <gtest/gtest.h>

#include <stdexcept>
#include <string>

#include "given/exporter.hpp"
#include "support/scratch_folder.hpp"

namespace lifespan {
namespace {

std::string in_cents(const std::string& row) { return std::to_string(std::stoi(row) * 100); }

TEST(MyExport, ConvertsEachRow) {
  const support::ScratchFolder folder;
  support::put_file("sales", "1\n2\n");
  EXPECT_EQ(export_rows("sales", "report", in_cents), Outcome::done);
  EXPECT_EQ(support::text_of("report"), "100\n200\n");
}

// TODO: add a test that shows what was reported.

}  // namespace
}  // namespace lifespan
