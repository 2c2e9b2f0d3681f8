"""Grading a class: messy submissions, bulk downloads, and the sandbox."""

import csv
import io
import json
import signal
import socket
import zipfile

from workspace import (CLOSES_TWICE, PROGRAM, RIGHT_STOP, ROOT, WorkspaceTest, file_name, run,
                       solution, step_id, stop_with, wait_until)

STOP = solution(3)
HAS_SANDBOX = run(["sh", "-c", "bwrap --unshare-all --unshare-user --disable-userns --ro-bind / / "
                   "--proc /proc true"], "/").returncode == 0


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


class GradeTest(WorkspaceTest):
    def setUp(self):
        super().setUp()
        self.folder = self.temporary / "class"
        self.out = self.temporary / "out"
        self.words = ["grade", self.folder, "--out", self.out] + ([] if HAS_SANDBOX else ["--no-sandbox"])

    def hand_in(self, files):
        for name, content in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    def grade(self, *options, status=0):
        self.printed = self.scopelings(*self.words, *options, status=status)
        with open(self.out / "grades.csv", encoding="utf-8-sig", newline="") as file:
            return {row["student"]: row for row in csv.DictReader(file)}

    def scores(self, *options, status=0):
        return {name: row["score"] for name, row in self.grade(*options, status=status).items()}

    def feedback(self, name):
        return (self.out / "feedback" / f"{name}.txt").read_text()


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
        self.assert_says((self.out / "class.html").read_text(), "1 of 2</strong>, in step 3: When stop() is called")

    def test_step_6_gets_the_students_scope_only_if_it_passed(self):
        own = solution(5).replace(" private:", "  void mine() const {}\n private:")
        uses_it = solution(6).replace("serve();", "scope.mine(); serve();")
        self.hand_in({"ann/scope.hpp": own, "ann/lifespan_for.cpp": uses_it, "bob/lifespan_for.cpp": uses_it})
        self.assertEqual(self.scores(), {"ann": "2", "bob": "0"})
        self.assertNotIn("start(", self.feedback("bob"))

    def test_ordinary_mess_gets_the_same_grade(self):
        checkout = {"kit/exercises/03_idempotent_stop/stop.cpp": STOP,
                    "kit/solutions/01_independent_state/new_resource.cpp": solution(1),
                    "kit/tests/03_idempotent_stop/starter/stop.cpp": "starter",
                    "kit/build/x/stop.cpp": "old", "kit/build/broken.zip": "junk"}
        self.hand_in({
            "wrapped.zip": zipped({"hw/a/stop.cpp": STOP, "__MACOSX/hw/a/._stop.cpp": "junk"}),
            "checkout.zip": zipped(checkout),
            "nested/inner.ZIP": zipped({"hw\\stop.cpp": STOP}),
            "김철수/과제/STOP.CPP": b"\xef\xbb\xbf" + STOP.replace("\n", "\r\n").encode(),
            "twice/a/stop.cpp": STOP, "twice/b/stop.cpp": STOP.replace("\n", "\r\n"),
            "solutions/solutions/stop.cpp": STOP, ".DS_Store": "junk",
            **{"unzipped/" + name: text for name, text in checkout.items()}})
        scores = self.scores()
        self.assertEqual(scores, dict.fromkeys(
            ["wrapped", "checkout", "nested", "김철수", "twice", "solutions", "unzipped"], "1"))
        self.assertIn("not submitted", self.feedback("김철수"))

    def test_what_cannot_be_read_is_reported_by_cause(self):
        link = zipfile.ZipInfo("stop.cpp")
        link.external_attr = 0o120777 << 16
        self.hand_in({
            "fine/stop.cpp": STOP,
            "both/a/stop.cpp": STOP, "both/b/stop.cpp": CLOSES_TWICE, "both/read.cpp": solution(4),
            "corrupt.zip": zipped({"stop.cpp": STOP})[:-30],
            "escape.zip": zipped({"../../stop.cpp": STOP}),
            "link.zip": zipped({link: str(ROOT / "solutions/03_idempotent_stop/stop.cpp")}),
            "huge.zip": zipped({"stop.cpp": " " * (2 << 20)}),
            "many.zip": zipped({str(n): "" for n in range(20_001)}),
            "rar.rar": "Rar!", "symlink/notes.txt": ""})
        (self.folder / "symlink/stop.cpp").symlink_to(ROOT / "solutions/03_idempotent_stop/stop.cpp")
        rows = self.grade(status=1)
        causes = {"both": "two different", "corrupt": "corrupt,", "escape": "leaves the archive",
                  "link": "is a link", "symlink": "is a link", "huge": "too large",
                  "many": "too many files", "rar": "not a zip"}
        for name, cause in causes.items():
            self.assertEqual(rows[name][step_id(3)], "needs review")
            self.assertRegex(self.printed, f"Needs review: {name}: .*{cause}")
            self.assert_says(self.feedback(name), cause)
        self.assertEqual([rows[name]["score"] for name in ("fine", "both", "corrupt")], ["1", "1", ""])
        self.assertEqual(list(self.temporary.glob("stop.cpp")), [])

    def test_a_canvas_download_gives_an_import_file(self):
        files = {"doejane_11_501_stop-1.cpp": STOP, "doejane_11_502_new_resource.cpp": solution(1),
                 "doejane_LATE_12_503_hw_1_2_.zip": zipped({"stop.cpp": STOP}),
                 "김철수_13_text.html": "", "roe_14_504_hw.zip": "corrupt"}
        self.hand_in({"submissions.zip": zipped(files)})
        self.words[1] = self.folder / "submissions.zip"
        self.grade("--assignment", "Lab 1", status=1)
        self.assertEqual((self.out / "canvas.csv").read_text().splitlines(),
                         ["Student,ID,Section,Lab 1", "doejane,11,,2", "doejane,12,,1", "김철수,13,,0"])

    def test_a_moodle_download_in_each_layout(self):
        self.hand_in({"all/Jane Doe_7_assignsubmission_file_/stop.cpp": STOP,
                      "all/Jane Doe_7_assignsubmission_onlinetext/onlinetext.html": "",
                      "all/김 철수_8_assignsubmission_file/hw.zip": zipped({"stop.cpp": STOP}),
                      "all/Flat_9_assignsubmission_file_stop.cpp": STOP})
        self.assertEqual({name: (row["id"], row["score"]) for name, row in self.grade().items()},
                         {"Jane Doe": ("7", "1"), "김 철수": ("8", "1"), "Flat": ("9", "1")})

    def test_a_name_like_canvass_never_merges_students(self):
        self.hand_in({"lab_3_101_kim.zip": zipped({"stop.cpp": STOP}), "start.cpp": "a stray file",
                      "lab_3_102_lee.zip": zipped({"read.cpp": solution(4)})})
        self.assertEqual(self.scores(status=1), {"lab": ""})
        self.hand_in({"ann/a.txt": "", "bob/a.txt": ""})
        self.assertEqual(self.scores(), {"ann": "0", "bob": "0", "lab_3_101_kim": "1", "lab_3_102_lee": "1"})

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

    def test_without_a_sandbox_it_refuses(self):
        self.hand_in({"ann/stop.cpp": STOP})
        result = run([PROGRAM, *self.words[:4]], ROOT, PATH=str(self.temporary))
        self.assertEqual(result.returncode, 2)
        self.assertIn("--no-sandbox", result.stderr)
        self.assertFalse(self.out.exists())


class Sandbox(GradeTest):
    """Each answer is right unless its attempt succeeds, so a point shows that the guard held."""

    def setUp(self):
        if not HAS_SANDBOX:
            self.skipTest("bubblewrap does not work here")
        super().setUp()

    def attempt(self, name, succeeded, setup=""):
        headers = "".join(f"#include <{header}>\n" for header in ("arpa/inet.h", "fcntl.h", "unistd.h"))
        self.hand_in({f"{name}/stop.cpp": stop_with(f"{setup} if ({succeeded}) return; {RIGHT_STOP}", headers)})

    def test_the_guards_hold_and_the_attempts_are_real(self):
        server = socket.create_server(("127.0.0.1", 0), backlog=128)
        self.addCleanup(server.close)
        secret = self.temporary / "secret.txt"
        secret.write_text("")
        reference = ROOT / "solutions/03_idempotent_stop/stop.cpp"
        self.attempt("network", "connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&to, sizeof to) == 0",
                     f"sockaddr_in to{{AF_INET, htons({server.getsockname()[1]}), {{htonl(INADDR_LOOPBACK)}}, {{}}}};")
        for name, file in (("solution", reference), ("instructor", secret),
                           ("classmate", self.folder / "network/stop.cpp")):
            self.attempt(name, f'open("{file}", O_RDONLY) >= 0')
        self.attempt("compiler", "seen", f'\n#if __has_include("{reference}")\nbool seen = true;\n'
                     "#else\nbool seen = false;\n#endif\n")
        self.attempt("write", f'open("{self.temporary}/left", O_CREAT | O_WRONLY, 0600) >= 0')
        self.attempt("disk", "stored == 8", """static int stored = 0; static std::string block(8 << 20, 'x');
            for (static int n = 0; n < 8; ++n)
              stored += write(creat(std::to_string(n).c_str(), 0600), block.data(), block.size()) == 8 << 20;""")
        self.assertEqual(set(self.scores().values()), {"1"})
        self.assertFalse((self.temporary / "left").exists())
        self.out = self.words[3] = self.temporary / "unconfined"
        self.assertEqual(set(self.scores("--no-sandbox").values()), {"0"})

    def test_a_write_does_not_reach_the_next_student(self):
        self.attempt("ann", 'creat("/tmp/scopelings-note", 0600) < 0')
        self.attempt("bob", 'access("/tmp/scopelings-note", F_OK) == 0')
        self.scopelings(*self.words, SCOPELINGS_JOBS="1")
        self.assertEqual(self.scores(), {"ann": "1", "bob": "1"})

    def test_the_limits_apply(self):
        bodies = {"memory": "for (;;) r.events->emplace_back(1 << 20, 'x');",
                  "output": 'for (;;) dprintf(1, "%999d", 1);',
                  "processes": "for (int n = 0; n < 200 && fork() != 0; ++n) {} pause();",
                  "time limit": "for (;;) pause();"}
        for cause, body in bodies.items():
            self.attempt(cause, "false", body)
        self.assertEqual(set(self.scores().values()), {"0"})
        for cause in bodies:
            self.assert_says(self.feedback(cause).split("\n", 1)[1], cause)
