"""Where a right answer would fail too, the machine is named and the learner is not blamed."""

import os
import shlex
import shutil
import signal
import subprocess
import sys

from workspace import (CLOSES_TWICE, PATIENCE, PROGRAM, RIGHT_STOP, ROOT, WorkspaceTest, run, solution,
                       step_id, stop_with)

CHECK = f"SCOPELINGS_JOBS=1 exec {shlex.quote(str(PROGRAM))} check"
CACHE = ROOT / "build/cache"
HEADERS = "#include <fcntl.h>\n#include <unistd.h>\n#include <csignal>\n#include <cstdio>\n#include <thread>\n"


def needing(experiment):
    """An answer to step 3 that is right if the body of this function returns true."""
    body = "if (!works) return;\n" + RIGHT_STOP.replace("; ", ";\n")
    return stop_with(body, HEADERS + f"static const bool works = [] {{ {experiment} }}();")


class Shortages(WorkspaceTest):
    def setUp(self):
        super().setUp()
        self.solve(2)

    def make_the_solution(self, code):
        """So that these tests do not rest on what some step's checks happen to need."""
        (ROOT / "solutions" / step_id(3) / "stop.cpp").write_text(code)
        step = self.check(3, code)
        self.assert_verdict(step, "passed")
        self.assertNotIn("warns", step["explanation"])  # In a solution, a warning may be fatal.

    def assert_blames(self, result, words):
        self.assertEqual(result.returncode, 2, result.stdout + result.stderr)
        self.assert_says(result.stdout + result.stderr, words)
        self.assertNotRegex(result.stdout, "FAILED|CRASHED|COMPILE ERROR")

    def test_a_full_disk(self):
        self.make_the_solution(needing('return write(creat("file", 0600), "x", 1) == 1;'))
        small = self.temporary / "small"
        small.mkdir()
        # What is built stays readable, and all that is written goes to the small disk.
        mount = ('mount -t tmpfs -o size=1m small "$SMALL" && cd "$SMALL" && mkdir upper work && ln -s "$CACHE" lower && '
                 'mount -t overlay -o lowerdir=lower,upperdir=upper,workdir=work,userxattr small "$CACHE"')
        result = self.in_own_namespace("-m", mount, f'cat /dev/zero >"$SMALL/filler"; {CHECK} 3', ROOT,
                                       SMALL=str(small), CACHE=str(CACHE))
        self.assert_blames(result, f"The disk that holds {CACHE} is full")

    def test_a_limit_on_open_files_but_only_where_it_matters(self):
        limited = ["sh", "-c", f"ulimit -n 100; {CHECK} 3"]
        self.answer(3).write_text(CLOSES_TWICE)
        self.assertEqual(run(limited, ROOT).returncode, 1)
        self.make_the_solution(needing("return dup2(1, 200) == 200;"))
        self.assert_blames(run(limited, ROOT), "ulimit -n")
        self.assertEqual(run(["sh", "-c", f"ulimit -Sn 100; {CHECK} 3"], ROOT).returncode, 0)
        shutil.rmtree(ROOT / "solutions")
        self.assert_blames(run(limited, ROOT), "ulimit -n")

    def test_a_limit_on_threads(self):
        if os.getuid() != 0:
            self.skipTest("it needs a user of its own")
        self.make_the_solution(needing(
            "std::vector<std::jthread> all; while (all.size() < 30) all.emplace_back("
            "[](std::stop_token stop) { while (!stop.stop_requested()) usleep(1000); }); return true;"))
        rights = "+dac_override,+fowner"  # To share root's build folder.
        as_user = ["setpriv", "--reuid=61018", "--regid=61018", "--clear-groups", f"--inh-caps={rights}", f"--ambient-caps={rights}"]
        if run([*as_user, "true"], ROOT).returncode != 0:
            self.skipTest("this root cannot become another user")
        for most in (2, 16):
            self.assert_blames(run([*as_user, "prlimit", f"--nproc={most}", "sh", "-c", f"{CHECK} 3"], ROOT), "ulimit -u")

    def test_no_loopback(self):
        self.solve(7)
        self.assert_blames(self.in_own_namespace("-n", "true", f"{CHECK} 7", ROOT), "127.0.0.1")

    def test_tests_that_were_killed_once_are_run_again(self):
        mark = self.temporary / "killed"
        self.assert_verdict(self.check(3, needing(f'return open("{mark}", O_CREAT | O_EXCL, 0600) < 0 || raise(SIGKILL);')), "passed")
        self.assertTrue(mark.exists())
        self.assert_verdict(self.check(3, needing("return raise(SIGKILL) == 0;")), "crashed", "signal 9")

    def test_a_cache_that_goes_in_mid_check(self):
        aside = CACHE.with_name("aside")
        self.answer(3).write_text(needing(f'return std::rename("{CACHE}", "{aside}") != 0;'))
        result = run([PROGRAM, "check", 3], ROOT)
        self.assertTrue(aside.exists())
        shutil.rmtree(CACHE, ignore_errors=True)
        aside.rename(CACHE)
        self.assert_blames(result, "build/cache was deleted during the check")

    def test_a_dangling_build_link(self):
        kit = self.temporary / "kit"
        self.scopelings("init", kit)
        (kit / self.answer(1).relative_to(ROOT)).write_text(solution(1))
        (kit / "build").symlink_to("gone")
        self.assert_blames(run([PROGRAM, "check", 1], kit), "is a link to gone")

    def test_macos_files_change_nothing(self):
        self.answer(3).write_text(solution(3))
        for folder in ("exercises", "tests", "mutants"):
            for file in list((ROOT / folder).rglob("*")):
                if "given" not in file.parts or folder == "tests":
                    file.with_name("._" + file.name).write_bytes(b"\0\5\26\7")
        self.assertNotIn("given", self.check(3, CLOSES_TWICE)["explanation"])
        self.assertNotIn("._", self.scopelings("mutants", 3))

    def test_a_suspended_run_is_named_and_the_wait_can_be_left(self):
        self.check(3, solution(3))
        self.answer(3).write_text(solution(3) + "// An object that is up to date needs no lock.\n")
        hold = ("import fcntl, signal, sys\nlocks = [open(name) for name in sys.argv[1:]]\n"
                "for lock in locks: fcntl.flock(lock, fcntl.LOCK_EX)\nsignal.raise_signal(signal.SIGSTOP)")
        holder = subprocess.Popen([sys.executable, "-c", hold, *CACHE.glob("asan/objects/stop-*/lock")])
        self.addCleanup(holder.wait)
        self.addCleanup(holder.kill)
        os.waitpid(holder.pid, os.WUNTRACED)
        left, patient = self.start("check", "3"), self.start("check", "3")
        self.assertIn(f"Waiting for process {holder.pid},", left.stdout.readline())
        left.send_signal(signal.SIGINT)
        self.assertEqual(left.wait(PATIENCE), 130)
        holder.send_signal(signal.SIGCONT)
        self.assertEqual(patient.wait(PATIENCE), 0)
