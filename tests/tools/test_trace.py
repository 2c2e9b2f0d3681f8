"""`trace`: the picture on the terminal, and the page."""

import re
import shutil
import unittest

from workspace import CLOSES_TWICE, WorkspaceTest, in_browser, mutant, solution


class Trace(WorkspaceTest):
    def trace(self, number, code, *words):
        self.answer(number).write_text(code)
        picture = self.scopelings("trace", number, *words)
        self.assertLessEqual(max(map(len, picture.splitlines()[1:])), 80, picture)
        return picture

    def test_a_right_answer_shows_a_throw_through_its_guard(self):
        self.solve(5)
        self.assertRegex(self.trace(6, solution(6)),
                         r"lifespan_for.cpp:9 +const Scope scope\(resource\); +\+ opens the resource\n"
                         r"lifespan_for.cpp:11 +serve\(\); +\| throws Trouble\n"
                         r"lifespan_for.cpp:12 +}; +- unwinding: ~Scope closes")

    def test_a_leak_and_a_double_release_are_marked_and_nothing_else_is(self):
        self.solve(2)
        self.assertRegex(self.trace(3, CLOSES_TWICE), r"stop.cpp:4 .* ! closes the resource AGAIN")
        leak = self.trace("own4", mutant("own4", "unmaps_in_the_destructor"))
        self.assertRegex(leak, r"mapped_file.hpp:\d+ .* ! LEAK: the mapping")
        self.assertNotIn("AGAIN", leak)

    def test_a_members_own_line_is_named_and_not_its_owners(self):
        classes = ("struct Opened {\nexplicit Opened(Resource& r) : r(r) { start(r); }\n~Opened() { stop(r); }\nResource& r; };\n"
                   "struct Owner {\nexplicit Owner(Resource& r) : opened(r) {}\nOpened opened; };\n")
        self.solve(5)
        code = solution(6).replace("const Scope scope", "const Owner owner").replace("scope.resource()", "resource")
        code = code.replace("namespace lifespan {", "namespace lifespan {\n" + classes)
        picture = self.trace(6, code)
        self.assertRegex(picture, r"(?s)explicit Opened.* opens the resource.*~Opened closes")
        self.assertNotIn("Owner", picture)

    def test_it_says_which_thread_acted(self):
        self.assertRegex(self.trace(12, solution(12)), r"(?s)\[thread 1\] starts.*\[thread 2\] locks")

    def test_a_check_is_chosen_by_its_words(self):
        self.solve(2)
        self.assertIn("two resources stop separately", self.trace(3, solution(3), "two resources"))
        self.assertIn("1. stop closes and records it", self.scopelings("trace", 3, "nonsense", status=2))
        self.assertIn("nothing to trace", self.scopelings("trace", 4, status=1))

    def test_a_race_shows_both_sides(self):
        racy = re.sub(r"~InFlight\(\) {\n.*\n", "~InFlight() {\n", solution(13), count=1)
        self.assertNotEqual(racy, solution(13))
        self.assertRegex(self.check(13, racy)["explanation"],
                         r"(?s)data race.*drain.cpp:\d+.*the other thread's access is at drain.cpp:\d+")

    @unittest.skipUnless(shutil.which("chromium"), "it needs a browser")
    def test_the_page_steps_through_the_source_and_keeps_it_text(self):
        page = self.temporary / "trace.html"
        self.trace("own4", solution("own4") + "// </pre><script>document.body.remove()</script>\n",
                   "every failure point", "--html", page)
        seen = in_browser(page, """
            const lit = () => document.querySelector("#source .now")?.textContent.trim();
            const row = () => document.querySelector("g.now").textContent;
            const seen = [lit(), row()];
            document.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowDown"}));
            seen.push(row());
            const choice = document.getElementById("choice");
            choice.selectedIndex = [...choice.options].findIndex((option) => option.text.includes("mmap"));
            choice.onchange();
            [...document.querySelectorAll("section:not([hidden]) g")].at(-2).onclick();
            return [...seen, row(), document.getElementById("source").lastChild.textContent];""")
        for text, phrase in zip(seen, ("file_(path)", "opens a.txt", "throws", "unwinding: ~File", "<script>"), strict=True):
            self.assertIn(phrase, text)
