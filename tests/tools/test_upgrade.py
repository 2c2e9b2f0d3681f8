"""The upgrades of docs/commands.md keep work, and an earlier release's starter is still a starter."""

import re
import shutil

from workspace import ROOT, SOURCE, WorkspaceTest, file_name, run, solution

OLD_STARTERS = SOURCE / "tests/tools/starters_of_0.1.0"
IDENTITY = {f"GIT_{role}_{part}": "a@example.org" for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")}


def documented(word):
    """The block of commands that has this word."""
    blocks = re.findall("(?s)```sh\n(.*?)```", (SOURCE / "docs/commands.md").read_text())
    return next(block for block in blocks if word in block)


class Upgrade(WorkspaceTest):
    def test_after_copying_an_old_starter_is_not_started_and_work_is_kept(self):
        old = self.temporary / "old"
        shutil.copytree(ROOT / "exercises", old / "exercises")
        (old / ".scopelings").mkdir()
        (self.temporary / "new").symlink_to(ROOT)
        (old / self.answer(1).relative_to(ROOT)).write_text(solution(1))
        for number in (5, 11):
            starter = (OLD_STARTERS / file_name(number)).read_bytes().replace(b"\n", b"\r\n")
            (old / self.answer(number).relative_to(ROOT)).write_bytes(starter)
        self.succeed(["sh", "-ec", documented("cp --parents")], self.temporary)

        self.assert_verdict(self.check(1), "passed")
        for number in (5, 11):
            self.assert_verdict(self.check(number), "not_started", "earlier release's", f"reset {number}")
        self.scopelings("reset", 11)
        self.assertNotIn("earlier release's", self.check(11)["explanation"])

    def test_cmake_alone_knows_an_old_starter_from_an_edited_one(self):
        self.answer(5).write_text((OLD_STARTERS / "scope.hpp").read_text())
        self.answer(11).write_text((OLD_STARTERS / "pool.cpp").read_text() + "// mine\n")
        handed_in = run(["cmake", "-P", "scopelings.cmake", "submit"], ROOT).stderr
        self.assertIn("pool.cpp", handed_in)
        self.assertNotIn("scope.hpp", handed_in)

    def test_a_pull_never_conflicts_and_leaves_an_edited_answer_as_it_is(self):
        if not shutil.which("git"):
            self.skipTest("it needs git")
        for has_attributes in (True, False):  # 0.2.0 had none for the answers.
            with self.subTest(has_attributes=has_attributes):
                kit, clone = (self.temporary / f"{name}{has_attributes}" for name in ("kit", "clone"))
                edited, untouched = (self.answer(number).relative_to(ROOT) for number in (3, 4))

                def shell(commands, folder):
                    self.succeed(["sh", "-ec", commands], folder, **IDENTITY, GIT_CONFIG_GLOBAL="/dev/null")

                for file in (edited, untouched):
                    (kit / file).parent.mkdir(parents=True)
                    (kit / file).write_text("// TODO\n1\n2\n3\n4\n// end\n")
                if has_attributes:
                    shutil.copy(SOURCE / ".gitattributes", kit)
                shell(f"git init && git add -A && git commit -m old && git clone . ../{clone.name}", kit)
                for file in (edited, untouched):
                    (kit / file).write_text("// TODO, reworded\n1\n2\n3\n4\n// the end\n")
                shell("git commit -am new", kit)
                (clone / edited).write_text("mine\n1\n2\n3\n4\n// end\n")

                shell(documented(" pull "), clone)
                last = "// end" if has_attributes else "// the end"
                self.assertEqual((clone / edited).read_text(), f"mine\n1\n2\n3\n4\n{last}\n")
                self.assertEqual((clone / untouched).read_text(), (kit / untouched).read_text())
