"""The two commands with no judge, no sanitizer and only the library's portable part, as with MinGW."""

import json
import os
import shutil
import zipfile

from workspace import CLOSES_TWICE, RIGHT_STOP, ROOT, WorkspaceTest, run, solution, step_id, stop_with

BUILD = ROOT / "build/plain"
LAPTOP = ["-DSCOPELINGS_JUDGE=OFF", "-DSCOPELINGS_PORTABLE=ON", "-DSCOPELINGS_SANITIZE=OFF",
          "-DSCOPELINGS_SUITE=learner"]


def said(result):
    return " ".join((result.stdout + result.stderr).split())


class Plain(WorkspaceTest):
    def configure(self):
        self.succeed(["cmake", "-S", ROOT, "-B", BUILD, *LAPTOP], ROOT)

    def ctest(self, what, *words, build=BUILD):
        return run(["ctest", "--output-on-failure", *words], build, SCOPELINGS_GRADE=str(what))

    def fails(self, code, *phrases):
        self.answer(3).write_text(code)
        result = self.ctest(3)
        self.assertNotEqual(result.returncode, 0, said(result))
        self.assert_says(said(result), *phrases)
        self.assertNotIn("CMake Error", said(result))

    def test_each_way_to_go_wrong_is_named(self):
        self.configure()
        self.assert_says(said(self.ctest("worksheet")), "score: 0 of 8", "Next, edit exercises/01_")
        self.solve(3)
        self.assertEqual(self.ctest(3).returncode, 0)

        # An unzipped file can be older than what was built from the last one.
        self.answer(3).write_text(CLOSES_TWICE)
        os.utime(self.answer(3), (0, 0))
        self.assert_says(said(self.ctest(3)), "FAILED", "<- expected", "The contract says",
                         "with no AddressSanitizer", "Next, edit exercises/03_")

        self.fails(stop_with("std::exit(0);", "#include <cstdlib>"), "LEFT EARLY")
        self.fails(stop_with("std::_Exit(0);", "#include <cstdlib>"), "CRASHED")
        self.fails(stop_with("new int;" + RIGHT_STOP), "Memory leaks")
        self.fails(stop_with("for (;;) std::puts(std::string(9999, 'x').c_str());", "#include <cstdio>"),
                   "TIMED OUT")
        self.fails(stop_with("r.shut();"), "COMPILE ERROR", "exercises/03_idempotent_stop/stop.cpp:5")
        self.assert_says(said(self.ctest("worksheet")), "score: 2 of 8")

        self.answer(3).unlink()
        self.assert_says(said(self.ctest("worksheet")), "That file is missing", "score: 2 of 8")
        self.answer(3).write_text(solution(3))
        self.assert_says(said(self.ctest("worksheet")), "score: 3 of 8")

        copy = self.temporary / "copy"
        copy.mkdir()
        for file in BUILD.glob("*.cmake"):
            shutil.copy(file, copy)
        result = self.ctest(3, build=copy)
        self.assertNotEqual(result.returncode, 0)
        self.assert_says(said(result), "was copied or moved")

    def test_a_step_that_needs_linux_is_named_and_not_counted(self):
        self.configure()
        self.assert_says(said(self.ctest("ownership")), "Step own1 is not counted: it needs Linux",
                         "Next, edit exercises/own5_")

    def test_an_editor_finds_each_file_and_test(self):
        self.configure()
        files = {entry["file"] for entry in json.loads((BUILD / "compile_commands.json").read_text())}
        self.assertLessEqual({str(self.answer(3).resolve()), str(self.own_tests(5).resolve())}, files)
        tests = json.loads(self.ctest("worksheet", "--show-only=json-v1").stdout)["tests"]
        self.assertEqual([test["name"] for test in tests], [step_id(number) for number in range(1, 9)])

    def test_with_no_libraries_and_no_network_it_says_what_to_install(self):
        result = run(["cmake", "-S", ROOT, "-B", self.temporary / "build", "-DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON",
                      f"-DSCOPELINGS_DOWNLOADS={self.temporary.as_uri()}"], ROOT)
        self.assertNotEqual(result.returncode, 0)
        self.assert_says(said(result), "googletest is not installed", "brew install", "apt-get install")

    def test_hints_and_the_zip_need_only_cmake(self):
        first = said(run(["cmake", "-P", "scopelings.cmake", "hint", "3"], ROOT))
        self.assertIn("Hint 1", first)
        self.assertNotIn("Hint 2", first)
        self.assertIn("Hint 2", self.scopelings("hint", 3))

        self.solve(2)
        self.succeed(["cmake", "-P", "scopelings.cmake", "submit"], ROOT)
        with zipfile.ZipFile(ROOT / "submission.zip") as archive:
            self.assertEqual(archive.namelist(), [str(self.answer(n).relative_to(ROOT)) for n in (1, 2)])
