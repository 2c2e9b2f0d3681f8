"""Grading a class: scores, reruns, and the files that it writes."""

import json
import re
import shutil
import signal
import unittest
from urllib.parse import unquote

from grading import STOP, GradeTest
from workspace import (CLOSES_TWICE, ROOT, SOURCE, file_name, in_browser, solution, step_id, stop_with,
                       wait_until)


class Grade(GradeTest):
    def test_one_mistake_costs_one_step(self):
        for name in ("ann", "bob"):
            self.hand_in({f"{name}/{file_name(n)}": solution(n) for n in range(1, 9)})
        self.hand_in({"bob/start.cpp": "oops", "bob/stop.cpp": CLOSES_TWICE,
                      "bob/scope.hpp": solution(5).replace("stop(resource_);", "")})
        rows = self.grade()
        self.assertEqual(list(rows["ann"]), ["student", "id", "score", "max_score", *map(step_id, range(1, 9))])
        self.assertEqual(list(rows["ann"].values())[2:], ["8", "8"] + ["1"] * 8)
        self.assertEqual(list(rows["bob"].values())[2:], list("5810010111"))
        self.assert_says(self.feedback("bob"), "start.cpp does not compile", "This looks like")
        self.assert_says((self.out / "class.html").read_text(), "step 3</a>: When stop() is called", "step 2</a>: It does not compile")

    def test_step_6_gets_the_students_scope_only_if_it_passed(self):
        own = solution(5).replace(" private:", "  void mine() const {}\n private:")
        uses_it = solution(6).replace("serve();", "scope.mine(); serve();")
        self.hand_in({"ann/scope.hpp": own, "ann/lifespan_for.cpp": uses_it, "bob/lifespan_for.cpp": uses_it})
        self.assertEqual(self.scores(), {"ann": "2", "bob": "0"})
        self.assertNotIn("start(", self.feedback("bob"))

    def test_a_typo_beside_a_machines_words_is_a_plain_zero(self):
        self.hand_in({"ann/stop.cpp": stop_with("", '#pragma message "Killed signal terminated program"\noops')})
        self.assertEqual(self.grade()["ann"][step_id(3)], "0")

    def test_names_stay_text(self):
        self.hand_in({'=SUM(1,"2")/a.txt': "", "<img src=x>/a.txt": ""})
        self.assertEqual(set(self.grade()), {'\'=SUM(1,"2")', "<img src=x>"})
        self.assertNotIn("<img", (self.out / "class.html").read_text())

    def test_a_rerun_grades_only_what_changed(self):
        self.hand_in({"ann/stop.cpp": STOP, "bob/stop.cpp": STOP})
        self.grade()
        for record in (self.out / "results").glob("*.json"):
            self.assertEqual(json.loads(record.read_text())["version"], 1)
            record.write_text(record.read_text().replace("PASSED", "KEPT"))
        self.hand_in({"bob/stop.cpp": CLOSES_TWICE})
        self.assertEqual(self.scores(), {"ann": "1", "bob": "0"})
        self.assertIn("KEPT", self.feedback("ann"))
        with open(ROOT / "tests/03_idempotent_stop/contract_test.cpp", "a") as tests:
            tests.write("// changed\n")
        self.grade()
        self.assertIn("PASSED", self.feedback("ann"))

    def test_an_interrupted_run_keeps_what_it_finished(self):
        self.hand_in({"ann/stop.cpp": STOP, "bob/stop.cpp": stop_with("for (;;) pause();", "#include <unistd.h>")})
        grader = self.start(*self.words)
        wait_until((self.out / "feedback/ann.txt").exists)
        grader.send_signal(signal.SIGINT)
        grader.wait()
        marks = json.loads((self.out / "results/ann.json").read_text())["marks"]
        self.assertEqual(marks[step_id(3)]["verdict"], "passed")

    def test_hunts_earn_points_and_their_feedback_quotes_nothing(self):
        model = (ROOT / "solutions/05_scope_exit/scope_test.cpp").read_text()
        self.hand_in({"ann/scope_test.cpp": model, "bob/scope_test.cpp": '#define stop(x) oops\n#include "scope.hpp"'})
        rows = self.grade("--hunt")
        self.assertEqual([rows["ann"][column] for column in ("score", "max_score", "hunt_05_scope_exit")],
                         ["1", "16", "1"])
        self.assertNotIn("resource_)", self.feedback("bob"))

    def test_a_late_batch_keeps_the_earlier_students_and_an_override_lasts(self):
        self.hand_in({"doe_11_501_stop.cpp": CLOSES_TWICE, "kim_12_502_stop.cpp": STOP.encode("utf-16")})
        self.grade(status=1)
        overrides = self.out / "overrides.csv"
        overrides.write_bytes('\ufeffStep;Student;Points;Reason;By\r\n03;DOE;0,5;"Nearly; <b>";me\r\n3;12;1;Read by eye\r\n'.encode())
        shutil.rmtree(self.folder)
        self.hand_in({"roe_LATE_13_503_stop.cpp": STOP})
        self.assertEqual(self.scores(), {"doe": "0.5", "kim": "1", "roe": "1"})
        self.assertEqual((self.out / "canvas.csv").read_text().splitlines()[1:], ["doe,11,,0.5", "kim,12,,1", "roe,13,,1"])
        self.assertIn("gave this 0.5 of 1: Nearly; <b>", self.feedback("doe_11"))
        self.assertNotIn("<b>", (self.out / "students/doe_11.html").read_text())
        for row, words in (("nobody,3,1,x", "no student"), ("doe,9,1,x", "not a step"), ("doe,3,2,x", "from 0 to 1"), ("doe,3,1,", "a reason"),
                           ("doe,3,0,5,x", "with a point")):
            overrides.write_text("student,step,points,reason\n" + row)
            self.assertIn(words, self.scopelings(*self.words, status=2))

    def test_a_resubmission_outlasts_its_old_batch_and_nobody_keeps_an_old_standard(self):
        self.hand_in({"first/ann/stop.cpp": CLOSES_TWICE, "first/bob/stop.cpp": STOP, "second/ann/stop.cpp": STOP})
        for batch in ("first", "second", "first"):
            self.words[1] = self.folder / batch
            scores = self.scores("--track", "3")
        self.assertEqual(scores, {"ann": "1", "bob": "1"})
        with open(ROOT / "tests" / step_id(3) / "contract_test.cpp", "a") as tests:
            tests.write("TEST(Added, Later) {}\n")
        self.words[1] = self.folder / "second"
        self.assertEqual(self.scores("--track", "3", status=1), {"ann": "1", "bob": ""})

    def test_the_first_releases_results_open_whole(self):
        shutil.copytree(SOURCE / "tests/tools/graded_by_0.1.0", self.out)
        self.hand_in({"roe_13_503_stop.cpp": STOP})
        self.assertEqual({name: (row["id"], row["score"]) for name, row in self.grade(status=1).items()},
                         {"doe": ("11", "1"), "kim": ("12", ""), "roe": ("13", "1")})
        self.assertRegex(self.printed, "Needs review: kim: .*corrupt")
        self.assertEqual((self.out / "canvas.csv").read_text().splitlines()[1:], ["doe,11,,1", "roe,13,,1"])

    def test_moodles_worksheet_is_filled_in_whatever_its_language(self):
        self.hand_in({"Jane O'Doe_7_assignsubmission_file/stop.cpp": STOP, "Blue_8_assignsubmission_file/stop.cpp": STOP})
        sheet = self.temporary / "sheet.csv"
        rows = ["ID,Name,Nummer,Status,Gruppe,Bewertung,Bestwertung,Zuletzt", "Teilnehmer/in 7,Jane O'Doe,1001,x,,{},\"16,00\",-",
                'Teilnehmer/in 8,Not Blue,1002,x,Red,,"16,00",-', 'Teilnehmer/in 9,In Blue,1003,x,Blue,{},"16,00",-', ""]
        sheet.write_text("\n".join(rows).format("", ""))
        self.grade("--moodle", sheet)
        self.assertEqual((self.out / "moodle.csv").read_text("utf-8-sig"), "\n".join(rows).format('"2,00"', '"2,00"'))
        self.assertIn("offline grading", self.scopelings(*self.words, "--moodle", self.out / "overrides.csv", status=2))

    def test_the_code_is_one_click_away(self):
        self.hand_in({"a #1?/stop.cpp": CLOSES_TWICE + "// </pre><img>", "bob/stop.cpp": STOP, "cy/stop.cpp": STOP.replace("  ", "\t")})
        self.grade()
        self.assertEqual((self.out / "sources/bob/stop.cpp").read_text(), STOP)
        link = re.search('href="(students/[^"#]*)#[^"]*" title="failed', (self.out / "class.html").read_text())[1]
        page = (self.out / unquote(link)).read_text()
        self.assert_says(page, "&lt;/pre&gt;&lt;img&gt;", "a second stop changes nothing")
        self.assertRegex((self.out / f"steps/{step_id(3)}.html").read_text(),
                         "(?s)by 2 <span[^>]*>a verbatim copy.*>bob<.*>cy<.*by 1</h2>")

    @unittest.skipUnless(shutil.which("chromium"), "it needs a browser")
    def test_in_a_browser_each_cell_leads_to_its_step(self):
        self.hand_in({"김 100%/stop.cpp": STOP})
        self.grade()
        link = in_browser(self.out / "class.html", 'return document.querySelector("td a.passed").href;')
        self.assertEqual(unquote(link), f"file://{self.out}/students/김 100%.html#{step_id(3)}")
        self.assertIn("stop.cpp", in_browser(self.out / "students/김 100%.html", f'return document.getElementById("{step_id(3)}").textContent;'))
