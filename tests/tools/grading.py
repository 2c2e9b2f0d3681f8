"""What the tests of grading share."""

import csv
import io
import zipfile

from workspace import WorkspaceTest, run, solution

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

    def grade(self, *options, status=0, **environment):
        self.printed = self.scopelings(*self.words, *options, status=status, **environment)
        with open(self.out / "grades.csv", encoding="utf-8-sig", newline="") as file:
            return {row["student"]: row for row in csv.DictReader(file)}

    def scores(self, *options, **more):
        return {name: row["score"] for name, row in self.grade(*options, **more).items()}

    def feedback(self, name):
        return (self.out / "feedback" / f"{name}.txt").read_text()
