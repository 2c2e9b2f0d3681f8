"""Checks that run two at a time give the verdict that they would give one by one."""

import shutil

from workspace import ROOT, WorkspaceTest, step_id

FIRST_WAITS_FOR_LAST = """
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>
#include <cstdio>
#include <thread>
#include <vector>
auto* const last_began = static_cast<volatile bool*>(
    mmap(nullptr, 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
TEST(Lanes, First) {
  for (int tries = 0; tries < PATIENCE && !*last_began; ++tries) usleep(1000);
  usleep(200000);
  std::puts("from the first");
  FIRST
}
TEST(Lanes, Second) {}
TEST(Lanes, Last) {
  *last_began = true;
  std::puts("from the last");
  LAST
}
"""


class Lanes(WorkspaceTest):
    def verdict(self, parallel, first="", last="", patience=100):
        self.solve(1)
        description = ROOT / "exercises" / step_id(1) / "step.txt"
        others = "".join(line for line in description.read_text().splitlines(True) if not line.startswith("Parallel:"))
        description.write_text(("Parallel: yes\n" if parallel else "") + others)
        tests = FIRST_WAITS_FOR_LAST.replace("PATIENCE", str(patience))
        (ROOT / "tests" / step_id(1) / "contract_test.cpp").write_text(tests.replace("FIRST", first).replace("LAST", last))
        return self.check(1)

    def test_only_a_step_that_says_so_runs_two_at_once(self):
        self.assert_verdict(self.verdict(True, "ASSERT_TRUE(*last_began);", patience=3000), "passed")
        self.assert_verdict(self.verdict(False, "ASSERT_FALSE(*last_began);"), "passed")

    def test_each_lane_has_a_folder_of_its_own(self):
        make = 'std::FILE* file = std::fopen("only", "wx"); ASSERT_TRUE(file); std::fclose(file);'
        self.assert_verdict(self.verdict(True, make, make), "passed")

    def test_a_slow_check_is_not_blamed_for_the_time_that_a_later_one_takes(self):
        shutil.rmtree(ROOT / "solutions")
        spin = "for (int n = 0; n < 8; ++n) std::thread([] { for (volatile bool on = true; on;) {} }).detach();\npause();"
        step = self.verdict(True, "for (int naps = 0; naps < 4; ++naps) sleep(1);", spin, patience=0)
        self.assert_verdict(step, "timed_out", "last", "2 of 3 checks pass")

    def test_what_goes_wrong_early_is_told_in_its_turn(self):
        shutil.rmtree(ROOT / "solutions")  # Or the judge would see that the tests are at fault.
        for last, verdict in (("FAIL();", "failed"), ("std::abort();", "crashed"), ("pause();", "timed_out"),
                              ('for (;;) std::puts("again and again");', "crashed"),
                              ("for (std::vector<std::string> all;;) all.emplace_back(1 << 24, 'x');", "crashed")):
            with self.subTest(last):
                step = self.verdict(True, last=last)
                self.assert_verdict(step, verdict, "last", "from the last", "2 of 3 checks pass")
                self.assertNotIn("from the first", step["explanation"])
