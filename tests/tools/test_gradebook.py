"""The output folder is the assignment: what it remembers, whose each hand-in is, and which counts."""

import csv
import io
import itertools
import re
import shutil
import tempfile
import unittest
import zipfile
from pathlib import Path

from grading import STOP, GradeTest, zipped
from workspace import CLOSES_TWICE, ROOT, SOURCE, step_id

WEEK = "Title: Lab 1\nSteps: 3\nPoints: 3=10\n"
WORKSHEET = ("Identifier,Full name,Status,Group,Grade,Mine,Maximum Grade,Grade can be changed,Last modified (grade),Feedback comments,Bonus,Of\n"
             "Participant 7,Jane O'Doe,Submitted for grading - 2 hours late,,,-1,100.00,Yes,-,Well done,,5\n"
             "Participant 8,Bo <b>,Draft (not submitted),,,2,100.00,Yes,-,,,5\n"
             "Participant 9,In Blue,Submitted for grading,Blue,,3,100.00,Yes,-,,,5\n"
             "Participant 10,=Away,No submission,,,4,100.00,Yes,-,,,5\n")
EXPORT = ('Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),Lab 1 (71),Current Score\n'
          ',,,,,Manual Posting,,\n    Points Possible,,,,,5.00,50.00,(read only)\n'
          '"Doe, Jane",11,20260011,jdoe,A,,,\n"Kim, Min",101,20260012,mkim,A,,,\n"Roe, Al",4711,20260013,aroe,B,,,\n'
          '"White, Amanda",12,20260014,awhite,B,,,\n"Student, Test",99,,f00,A,,,\n')


def moodle_zip(files, minute):
    return zipped({zipfile.ZipInfo(name, (2026, 3, 1, 9, minute, 0)): text for name, text in files.items()})


class GradebookTest(GradeTest):
    """Each starts from a folder that knows the marks of both answers, so that nothing is built."""

    seed = None

    def setUp(self):
        super().setUp()
        if GradebookTest.seed is None:
            self.batch({"right/stop.cpp": STOP, "wrong/stop.cpp": CLOSES_TWICE}, "--syllabus", self.file("week.txt", WEEK))
            self.decide("right,ignore", "wrong,ignore")
            folder = tempfile.TemporaryDirectory()
            unittest.addModuleCleanup(folder.cleanup)
            GradebookTest.seed = shutil.copytree(self.out, Path(folder.name) / "out")
        self.start_again()

    def start_again(self):
        shutil.rmtree(self.out, ignore_errors=True)
        shutil.copytree(self.seed, self.out)

    def file(self, name, content):
        (self.temporary / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return self.temporary / name

    def batch(self, files, *options, status=0):
        """Grades `files`, or a zip's bytes, from a new path."""
        self.folder = self.words[1] = Path(tempfile.mkdtemp(dir=self.temporary))
        self.hand_in(files if isinstance(files, dict) else {"download.zip": files})
        if not isinstance(files, dict):
            self.words[1] /= "download.zip"
        return self.scores(*options, status=status)

    def again(self, *options, status=0):
        self.words[1] = ""
        return self.grade(*options, status=status)

    def decide(self, *rows, name="decisions.csv"):
        with open(self.out / name, "a") as file:
            file.write("".join(row + "\r\n" for row in rows))

    def table(self, name):
        return list(csv.reader(io.StringIO((self.out / name).read_text("utf-8-sig"))))


class Order(GradebookTest):
    def test_neither_the_order_nor_the_paths_of_runs_change_any_output(self):
        batches = [{"doe_11_501_stop.cpp": CLOSES_TWICE, "kim_12_502_stop.cpp": STOP, "roe_13_503_stop.cpp": CLOSES_TWICE},
                   zipped({"doe_LATE_11_601_stop-1.cpp": STOP, "kimnew_12_602_stop-1.cpp": CLOSES_TWICE}),
                   {"Roe/stop.cpp": STOP}]
        seen = []
        for order in itertools.permutations(batches):
            self.start_again()
            for files in (*order, order[0]):
                scores = self.batch(files, status=(0, 1))
            self.assertEqual(scores, {"doe": "10", "kimnew": "0", "roe": ""})
            seen.append({file.relative_to(self.out): file.read_bytes() for file in self.out.rglob("*") if file.is_file()})
            self.assertEqual(seen[-1], seen[0])
        self.assertEqual(self.table("canvas.csv")[1:], [["doe", "11", "", "10"], ["kimnew", "12", "", "0"]])
        self.assertEqual([row[-2:] for row in self.table("grades.csv")[1:]], [["late", ""], ["", ""], ["", "needs review"]])
        self.assertIn("kimnew: step 3 earned more in the earlier hand-in", self.printed)

    def test_where_nothing_says_which_is_later_the_instructor_does(self):
        first, second = {"ann/stop.cpp": CLOSES_TWICE, "bob/stop.cpp": STOP}, {"ann/stop.cpp": STOP}
        self.batch(first)
        self.assertEqual(self.batch(second, status=1), {"ann": "", "bob": "10"})
        self.assertIn("ann</a>: it cannot be told which hand-in is later", (self.out / "class.html").read_text())
        self.assertEqual(self.batch(second, "--latest")["ann"], "10")
        self.assertEqual(self.batch(first)["ann"], "10")
        self.assertEqual(self.batch(first, "--latest", status=1)["ann"], "")
        self.decide(re.search(r"(h\w+) \(called ann, 0 of 10", self.printed)[1].upper() + ",Ignore")
        self.assertEqual(self.again()["ann"]["score"], "10")

    def test_a_downloads_time_can_raise_a_score_and_never_lower_one(self):
        jane, bo = "Jane_7_assignsubmission_file/stop.cpp", "Bo_8_assignsubmission_file/stop.cpp"
        self.batch(moodle_zip({jane: STOP, bo: CLOSES_TWICE}, 30))
        self.assertEqual(self.batch(moodle_zip({jane: CLOSES_TWICE, bo: STOP}, 10), status=1), {"Jane": "10", "Bo": ""})
        for code, time in ((STOP, 1800000900), (CLOSES_TWICE, 1800000000)):
            scores = self.batch({"hw-cy/stop.cpp": code, "hw-cy/.git/logs/HEAD": f"0 1 T <t@x> {time} +0100\tclone\n"}, status=1)
        self.assertEqual(scores["hw-cy"], "10")

    def test_a_resubmission_that_lacks_a_file_is_no_silent_zero(self):
        self.batch({"doe_11_501_stop.cpp": STOP})
        self.assertEqual(self.batch({"doe_11_601_stop.cpp": self.answer(3).read_text()}, status=1), {"doe": ""})
        self.assertIn("the latest lacks it", self.printed)

    def test_an_override_belongs_to_the_work_that_it_was_given_for(self):
        self.batch({"doe_11_501_stop.cpp": CLOSES_TWICE, "kim_12_502_stop.cpp": STOP, "roe_13_503_stop.cpp": CLOSES_TWICE})
        self.decide("doe,Step 3,5,Nearly", "KIM,3,0,Copied", "13,3,5,Nearly", name="overrides.csv")
        self.assertEqual(self.batch({"doe_11_601_stop.cpp": STOP, "roe_13_603_stop.cpp": CLOSES_TWICE}), {"doe": "10", "kim": "0", "roe": "5"})
        self.assertIn("doe: the override of step 3 to 5 was for other work", self.printed)
        overrides = self.out / "overrides.csv"
        overrides.write_text(overrides.read_text().replace("doe,Step 3,5,", "11,03,5.0,"))
        self.assertEqual(self.again()["doe"]["score"], "10")
        self.assertEqual(self.batch({"kim_12_702_stop.cpp": STOP + "// mine\n"}, status=1)["kim"], "")
        self.decide("kim,3,1,Copied again", name="overrides.csv")
        self.assertEqual(self.again()["kim"]["score"], "1")


class Memory(GradebookTest):
    def test_the_syllabus_is_remembered_and_changed_only_on_purpose(self):
        self.assertEqual(self.batch({"ann/stop.cpp": STOP}), {"ann": "10"})
        other = self.file("other.txt", WEEK.replace("10", "4"))
        for options in (["--syllabus", other], ["--production"]):
            self.assert_says(self.scopelings(*self.words, *options, status=2), "was Points: 3=10", "--change-syllabus")
        self.assertEqual(self.again()["ann"]["score"], "10")
        self.again("--syllabus", other, "--change-syllabus")
        self.assertIn("Moved: ann: from 10 of 10 to 4 of 4", self.printed)
        self.assertEqual(self.again()["ann"]["score"], "4")

    def test_new_tests_reach_every_earlier_hand_in(self):
        self.batch({"ann/stop.cpp": STOP})
        tests = ROOT / "tests" / step_id(3) / "contract_test.cpp"
        tests.write_text(tests.read_text() + "TEST(Added, Later) {}\n")
        for record in (self.out / "results").glob("wrong*.json"):
            record.unlink()
        (self.out / "decisions.csv").write_text("hand_in,decision\nright,ignore\n")
        before = re.search(r"all (\d+) checks", self.feedback("ann"))[1]
        self.again()
        self.assertIn(f"all {int(before) + 1} checks", self.feedback("ann"))

    def test_a_removed_student_leaves_nothing_and_damage_is_named(self):
        self.batch({"ann/stop.cpp": STOP, "bob/stop.cpp": STOP})
        (self.out / "feedback/mine.txt").write_text("my notes")
        next((self.out / "results").glob("bob*.json")).unlink()
        self.assertEqual(list(self.again()), ["ann"])
        self.assertEqual(list(self.out.rglob("bob*")), [])
        self.assertEqual(self.feedback("mine"), "my notes")
        record = next((self.out / "results").glob("ann*.json"))
        stored = record.read_text()
        for text, words in ((stored[:-9], "is damaged"), (stored.replace('"version": 2', '"version": 3'), "newer scopelings")):
            record.write_text(text)
            self.assert_says(self.scopelings(*self.words, status=2), record.name, words)

    def open_earlier(self, release):
        shutil.rmtree(self.out)
        shutil.copytree(SOURCE / "tests/tools/graded_by" / release, self.out)
        return [row[:4] for row in self.table("grades.csv")]

    def test_a_folder_of_the_first_release_opens_whole(self):
        before = self.open_earlier("0.1.0")
        self.again(status=1)
        self.assertEqual([row[:4] for row in self.table("grades.csv")], before)
        self.assertRegex(self.printed, "Needs review: kim: .*corrupt")
        self.assertEqual(self.table("canvas.csv")[1:], [["doe", "11", "", "0"], ["roe", "13", "", "1"]])

    def test_a_folder_of_the_second_release_opens_whole_with_its_overrides(self):
        before = self.open_earlier("0.2.0")
        old = {"doe_11_501_stop.cpp": (self.out / "sources/doe_11/stop.cpp").read_text(), "kim_12_502_hw.zip": "corrupt\n"}
        self.assertIn("did not keep its syllabus", self.scopelings("grade", *self.words[2:], status=2))
        self.assertIn("--change-syllabus", self.scopelings("grade", *self.words[2:], "--track", "3", status=2))
        self.batch(old, "--syllabus", self.file("old.txt", "Steps: 3\nPoints: 3=4\nPartial: yes"))
        self.assertEqual([row[:4] for row in self.table("grades.csv")], before)
        self.assertEqual(self.table("canvas.csv")[0][-1], "Lab 1")
        self.assertIn("gave this 2 of 4: Read by eye", self.feedback("kim_12"))
        self.assertTrue((self.out / "sources/roe_13/stop.cpp").exists())
        self.assertEqual(self.batch({"doe_LATE_11_601_stop.cpp": STOP}), {"doe": "4", "kim": "2", "roe": "4"})
        rows = self.again("--syllabus", self.file("new.txt", "Steps: 2 3\nPoints: 3=4"), "--change-syllabus", status=1)
        self.assertEqual({name: (row[step_id(2)], row[step_id(3)]) for name, row in rows.items()},
                         {"doe": ("0", "4"), "kim": ("needs review", "2"), "roe": ("needs review", "4")})


class Rosters(GradebookTest):
    def test_canvass_export_gives_the_ids_the_column_and_the_scale(self):
        download = {"doejane_11_501_hw.zip": zipped({"stop.cpp": STOP}), "pair_101_4711_502_stop.cpp": STOP,
                    "whiteamanda_12_503_20260014_stop.cpp": CLOSES_TWICE}
        self.batch(download, status=1)
        self.assertEqual(self.table("canvas.csv")[1:], [["doejane", "11", "", "10"]])
        export = self.file("export.csv", "\ufeff" + EXPORT.replace("\n", "\r\n"))
        self.assert_says(self.scopelings(*self.words, "--roster", export, "--assignment", "Lab", status=2), "Quiz (70); Lab 1 (71)")
        self.again("--roster", export)
        rows = self.again()
        self.assertEqual({name: (row["id"], row["score"], row["note"]) for name, row in rows.items()},
                         {"Doe, Jane": ("11", "10", ""), "Kim, Min": ("101", "", "nothing handed in"),
                          "Roe, Al": ("4711", "10", ""), "White, Amanda": ("12", "0", "")})
        self.assertEqual(self.table("canvas.csv"), [
            ["Student", "ID", "Section", "Lab 1 (71)"], ["    Points Possible", "", "", "50"],
            ["Doe, Jane", "11", "A", "50"], ["Roe, Al", "4711", "B", "50"], ["White, Amanda", "12", "B", "0"]])
        with zipfile.ZipFile(self.out / "canvas_feedback.zip") as feedback:
            self.assertEqual(feedback.namelist(), ["doejane_11_501_hw.zip", "pair-101_4711_502_stop.cpp", "whiteamanda_12_503_20260014_stop.cpp"])
            self.assertIn(b"Jane: 10 of 10", zipfile.ZipFile(feedback.open("doejane_11_501_hw.zip")).read("feedback.txt"))
        self.batch({"mkim@example.edu/stop.cpp": STOP})
        self.assertIn(["Kim, Min", "101", "A", "50"], self.table("canvas.csv"))

    def test_work_by_mail_is_never_a_second_student(self):
        self.batch({"doejane_11_501_stop.cpp": CLOSES_TWICE, "kimmin_12_502_stop.cpp": CLOSES_TWICE})
        self.assertEqual(self.batch({"Jane Doe/stop.cpp": STOP, "kim/stop.cpp": STOP}, "--latest", status=1),
                         {"doejane": "10", "kim": "10", "kimmin": "0"})
        self.assertEqual(self.table("canvas.csv")[1:], [["doejane", "11", "", "10"]])
        self.decide("kim,12")
        self.again()
        self.assertEqual(self.table("canvas.csv")[1:], [["doejane", "11", "", "10"], ["kimmin", "12", "", "10"]])

    def test_a_plain_list_gives_folders_their_ids(self):
        self.batch({"DOE_jane/stop.cpp": STOP, "20261002 homework/stop.cpp": STOP, "ÉLODIE-roy.zip": zipped({"stop.cpp": STOP})})
        people = [("Jane Doe", "20261001"), ("김민수", "20261002"), ("Élodie Roy", "20261003"), ("Al Away", "20261004")]
        for top, row in (("Name,ID\n", "{0},{1}\n"), ("sep=;\r\nSTUDENT ID;NAME\r\n", "{1};{0}\r\n"), ("Spring term\n\nname\tid\n", "{0}\t{1}\n"),
                         ("", "{1},{0}\n"), ("", "{0} {1}\n")):
            rows = self.again("--roster", self.file("list.csv", top + "".join(row.format(*person) for person in people)))
            self.assertEqual({(name, row["id"]): row["score"] for name, row in rows.items()}, dict(zip(people, ("10", "10", "10", ""))), top)
        self.assertIn("Handed in nothing: Al Away", self.printed)
        for text, words in (("name,id\nA,1\nB,1", "lists 1 twice"), ("name,id\nDoe, Jane,1", "quotation marks"), ("name,id\n", "nobody"),
                            ("name,id\nA,2.02E+11", "rounded"), ("name,id\nA,1".encode("utf-16"), "not UTF-8")):
            self.assert_says(self.scopelings(*self.words, "--roster", self.file("list.csv", text), status=2), "list.csv", words)

    def test_github_logins_are_known_and_namesakes_and_strangers_are_not_guessed(self):
        roster = self.file("classroom.csv", '"identifier","github_username","github_id","name"\n"s1","ann-lee","901","Ann Lee"\n'
                                            '"s2","","","Min Kim"\n"s3","","","Min Kim"\n')
        self.batch({"week-1-ann-lee/stop.cpp": STOP, "Min Kim/stop.cpp": STOP, "zed/stop.cpp": STOP}, "--roster", roster, status=1)
        self.assertEqual([(row[1], row[2], row[-1]) for row in self.table("grades.csv")[1:]],
                         [("s1", "10", ""), ("", "10", "needs review"), ("s2", "", "needs review"), ("s3", "", "needs review"), ("", "10", "needs review")])
        self.decide("Min Kim,S3", "zed,accept")
        self.again()
        self.assertEqual([row[1:3] for row in self.table("grades.csv")[1:]], [["s1", "10"], ["s2", ""], ["s3", "10"], ["", "10"]])
        self.batch({"week-1-jo-ann-lee/stop.cpp": STOP}, status=1)
        self.assertIn("look like this student's", self.printed)
        self.decide("nobody,ignore")
        self.assert_says(self.scopelings(*self.words, status=2), "decisions.csv, row 6", "no hand-in")

    def test_moodles_worksheet_is_remembered_and_only_its_own_columns_are_filled(self):
        self.batch({f"{name}_assignsubmission_file/stop.cpp": STOP for name in ("Jane ODoe_7", "Bo b_8", "Blue_10")},
                   "--moodle", self.file("sheet.csv", WORKSHEET), status=1)
        self.assertIn("Bo <b>: Moodle has this as a draft", self.printed)
        self.assertEqual([row[4] for row in self.table("moodle.csv")[1:]], ["100.00", "", "100.00", ""])
        self.decide("Bo b,accept")
        self.decide("7,3,5,Too late", name="overrides.csv")
        self.assertEqual(self.again()["Jane O'Doe"]["late"], "late")
        self.again("--roster", self.out / "moodle.csv")
        rows = self.table("moodle.csv")
        self.assertEqual([row[4] for row in rows[1:]], ["50.00", "100.00", "100.00", ""])
        self.assertRegex(rows[1][9], "^Well done<pre[^<]*: 5 of 10[^<]*</pre>$")
        self.assertIn("Bo &lt;b&gt;: 10 of 10", rows[2][9])
        self.assertEqual([row[:4] + row[5:9] + row[10:] for row in rows],
                         [row[:4] + row[5:9] + row[10:] for row in csv.reader(WORKSHEET.replace("=", "'=").splitlines())])

    def test_moodles_worksheet_is_filled_in_whatever_its_language(self):
        sheet = ("ID;Name;Nummer;Status;Bewertung;Meins;Bestwertung;Änderbar;Zuletzt geändert (Bewertung);Feedback als Kommentar;Extra;Von\n"
                 "Teilnehmer/in 7;Jane Doe;1001;x;;;16,00;Ja;-;;;5\nTeilnehmer/in 8;Bo;1002;x;;;16,00;Ja;-;;;5\n")
        self.batch({"Jane Doe_7_assignsubmission_file/stop.cpp": STOP}, "--moodle", self.file("sheet.csv", sheet))
        self.assertRegex((self.out / "moodle.csv").read_text(), '(?s)1001,x,"16,00",,"16,00",Ja,-,"<pre.*</pre>",,5\nTeil')
        for text, words in ((sheet.replace(" (Bewertung)", ""), "columns that were added"), ("name,id\nA,1", "offline grading"),
                            (WORKSHEET.replace("Maximum Grade", "Scale").replace("100.00", "Pass").replace(",5\n", ",\n"), "not on a scale")):
            self.assertIn(words, self.scopelings(*self.words, "--moodle", self.file("sheet.csv", text), status=2))
