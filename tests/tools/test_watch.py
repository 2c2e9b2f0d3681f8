"""Watch mode, through a real pseudo-terminal."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios

from workspace import (CLOSES_TWICE, ENVIRONMENT, PATIENCE, PROGRAM, ROOT, WorkspaceTest,
                       processes_in, solution, stop_with, wait_until)

CLEAR = "\x1b[H\x1b[2J"
ENDLESS = stop_with("for (;;) pause();", "#include <unistd.h>")


class Watch(WorkspaceTest):
    def open(self, *words, **environment):
        self.keyboard, self.terminal = pty.openpty()
        self.addCleanup(os.close, self.keyboard)
        self.addCleanup(os.close, self.terminal)
        fcntl.ioctl(self.terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.mode = termios.tcgetattr(self.terminal)
        self.output = b""
        self.process = subprocess.Popen(
            [PROGRAM, *words], cwd=ROOT, env=ENVIRONMENT | environment, start_new_session=True,
            stdin=self.terminal, stdout=self.terminal, stderr=self.terminal,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)

    def see(self, *phrases, without="\0"):
        """Waits for a whole screen that has them all."""
        while True:
            screen = self.output.decode(errors="replace").split(CLEAR)[-1]
            screen = re.sub("\x1b\\[[0-9;]*m|\x1b]8;;[^\x1b]*\x1b\\\\", "", screen)
            if all(phrase in screen for phrase in (*phrases, "q quit")) and without not in screen:
                self.assertLessEqual(max(map(len, screen.splitlines())), 80, screen)
                self.assertLess(len(screen.splitlines()), 24, screen)
                return screen
            self.assertTrue(select.select([self.keyboard], [], [], PATIENCE)[0], screen)
            self.output += os.read(self.keyboard, 65536)

    def press(self, keys):
        os.write(self.keyboard, keys.encode())

    def assert_ends_cleanly(self, status):
        self.assertEqual(self.process.wait(PATIENCE), status)
        self.assertEqual(termios.tcgetattr(self.terminal), self.mode)
        self.assertEqual(processes_in(ROOT), [])

    def test_a_step_from_start_to_finish(self):
        self.solve(2)
        self.open()
        self.see("Step 3 of 8", "not started", "docs/worksheet/03_idempotent_stop.md", "] 2 of 8")
        self.press("n")
        self.see("does not pass yet")
        self.press("h")
        self.see("Hint 1 of 3")
        self.answer(3).write_text(CLOSES_TWICE)
        self.see("FAILED", "This looks like")
        self.press("hint\r")
        self.see("Step 3 of 8", "<- expected", "Hint 2 of 3")
        self.press("\x1b[Aㅗ")
        self.see("Hint 2 of 3", "another language")
        self.press("b")
        self.see("Hint 1 of 3")
        self.press("\x1b")
        self.see("FAILED", without="Hint")
        self.press("v")
        self.see("stop.cpp:4", "AGAIN")
        self.press("v")
        self.see("<- expected")
        self.press("n")
        self.see("does not pass yet")
        self.press("v")
        self.see("AGAIN")

        draft = self.answer(3).with_name("draft")
        draft.write_text(solution(3))
        os.utime(draft, (1, 1))
        draft.rename(self.answer(3))
        passed = self.see("Step 3 of 8", "PASSED", "solutions/03_idempotent_stop/stop.cpp", "] 3 of 8")
        self.assertNotIn("does not pass", passed)
        self.press("n")
        self.see("Step 4 of 8")
        self.answer(1).write_text("oops")
        self.see("You saved new_resource.cpp, of step 1: compile error")
        self.press("l")
        self.see("] 0 of 8", "compile error", "> 04_closed_read")
        self.press("\x1b[B")
        self.see("> 05_scope_exit")
        self.press("\r")
        self.see("Step 5 of 8")
        self.answer(1).write_text("oops again")
        self.see("Press g")
        self.press("g")
        self.see("Step 1 of 8", "COMPILE ERROR")
        self.assertIn(f"\x1b]8;;{self.answer(1).as_uri()}\x1b".encode(), self.output)
        self.assertIn(b"\x1b[32m", self.output)
        self.press("q")
        self.assert_ends_cleanly(0)

    def test_the_worksheet_has_an_ending_and_the_list_follows_the_step(self):
        self.solve(8)
        self.open()
        self.see("end of the worksheet", "serve", "closing.md", "ownership", "] 8 of 8")
        self.assertNotRegex(self.output.decode(), r"\] [0-7] of 8")
        self.press("n")
        self.see("Step own1 (ownership, 1 of 8)")
        self.press("l")
        self.see("> own1_descriptor", "lines above")

    def test_on_a_small_screen_the_cause_comes_before_the_rest(self):
        self.solve(2)
        self.answer(3).write_text(stop_with("Pair pair;\nr.open = *pair.first == 0;",
                                            "struct Pair { int* first; int** second;\n"
                                            "Pair() : second(&first), first(*second) {} };"))
        self.open()
        self.see("CRASHED", "This looks like", "-Wreorder", "lines below", without="Looking")
        self.press("\x1b[F")
        self.see("lines above", "checks pass", without="lines below")

    def test_a_repair_opens_with_its_report_and_in_vs_code_with_its_file(self):
        editor = self.temporary / "code"
        editor.write_text('#!/bin/sh\necho "$2" >"$0.draft" && mv "$0.draft" "$0.opened"\n')
        editor.chmod(0o755)
        self.open("watch", "fix1", TERM_PROGRAM="vscode", PATH=f"{self.temporary}:{os.environ['PATH']}")
        self.see("The report:", "FAILED")
        self.assertNotIn(b"TODO", self.output)
        opened = editor.with_suffix(".opened")
        wait_until(opened.exists)
        self.assertEqual(opened.read_text(), f"{self.answer('fix1')}\n")

    def test_a_save_during_a_run_is_the_one_graded(self):
        self.solve(2)
        self.open(NO_COLOR="1")
        self.see("Step 3 of 8", "] 2 of 8")
        self.answer(3).write_text(ENDLESS)
        wait_until(lambda: processes_in(ROOT / "build/cache/asan/yours/03_idempotent_stop"))
        self.answer(3).write_text(solution(3))
        self.see("PASSED")
        self.assertNotIn("\x1b", self.output.decode().replace(CLEAR, ""))

    def test_a_change_in_an_included_header_is_regraded(self):
        self.solve(2)
        header = ROOT / "exercises/shared/word.inc"
        header.parent.mkdir()
        header.write_text('#define WORD "close"\n')
        self.answer(3).write_text(solution(3).replace('"close"', "WORD").replace("namespace l", '#include "shared/word.inc"\nnamespace l', 1))
        self.open()
        self.see("Step 4 of 8", "] 3 of 8")
        header.write_text('#define WORD "clove"\n')
        self.see("] 2 of 8")

    def test_ctrl_c_during_a_run_restores_the_terminal(self):
        self.solve(2)
        self.answer(3).write_text(ENDLESS)
        self.open()
        wait_until(lambda: processes_in(ROOT / "build/cache/asan/yours/03_idempotent_stop"))
        self.press("\x03")
        self.assert_ends_cleanly(130)

    def test_reset_asks_and_a_saved_test_file_starts_the_hunt(self):
        self.answer(1).write_text("oops")
        self.open()
        self.see("COMPILE ERROR")
        self.press("xn")
        self.press("xy")
        self.see("new_resource.cpp.1.bak", "not started")
        self.own_tests(1).write_text((ROOT / "solutions/01_independent_state/new_resource_test.cpp").read_text())
        self.see("4 of 4 mutants caught", "hunts 1 of 8")
