"""Code that runs wild gets a verdict with its cause, and leaves nothing running."""

import signal

from workspace import RIGHT_STOP, ROOT, WorkspaceTest, processes_in, stop_with, wait_until

HEADERS = "#include <csignal>\n#include <cstdio>\n#include <cstdlib>\n#include <unistd.h>\n"
CASES = {
    "exit": ("std::exit(0);", "", "crashed", "exit(0)"),
    "exit before main": (RIGHT_STOP, "static int early = (std::exit(0), 0);", "crashed", "before main"),
    "null": ("*static_cast<volatile int*>(nullptr) = 1;", "", "crashed", "null pointer"),
    "abort": ("std::abort();", "", "crashed", "abort()"),
    "terminate": ("throw 1;", "", "crashed", "std::terminate"),
    "recursion": ("stop(r); r.open = false;", "", "crashed", "calls itself"),
    "leak": (f"new int[9]; {RIGHT_STOP}", "", "crashed", "never freed"),
    "loop": ("std::signal(SIGTERM, SIG_IGN); for (volatile bool on = true; on;) {}", "",
             "timed_out", "endless loop"),
    "sleep": ("for (;;) pause();", "", "timed_out", "still waiting"),
    "allocation": ("for (;;) r.events->emplace_back(1 << 20, 'x');", "", "crashed", "memory"),
    "printing": ('for (;;) std::puts("again and again and again");', "", "crashed", "output"),
    "input": (f"std::getchar(); {RIGHT_STOP}", "", "failed", "standard input"),
    "processes": ("for (int n = 0; n < 200 && fork() != 0; ++n) {} pause();", "", "crashed", "processes"),
}


class Misbehaviour(WorkspaceTest):
    def setUp(self):
        super().setUp()
        self.solve(2)

    def test_each_is_named(self):
        for name, (body, top, verdict, cause) in CASES.items():
            with self.subTest(name):
                self.assert_verdict(self.check(3, stop_with(body, HEADERS + top)), verdict, cause)
                self.assertEqual(processes_in(ROOT), [])

    def test_a_daemon_does_not_outlive_the_run(self):
        body = "static int calls = 0; if (calls++ == 0 && fork() == 0) { setsid(); if (fork() == 0) pause(); _exit(0); }" + RIGHT_STOP
        self.assert_verdict(self.check(3, stop_with(body, HEADERS)), "passed")
        self.assertEqual(processes_in(ROOT), [])

    def test_killing_the_judge_kills_the_answer(self):
        self.answer(3).write_text(stop_with("for (;;) pause();", HEADERS))
        judge = self.start("check", "3")
        wait_until(lambda: processes_in(ROOT))
        judge.send_signal(signal.SIGKILL)
        wait_until(lambda: not processes_in(ROOT))
        self.assertEqual(judge.wait(), -signal.SIGKILL)
