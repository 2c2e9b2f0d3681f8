"""Advice that rests on a compiler's wording. .ci/platforms runs this with old and new compilers."""

from workspace import WorkspaceTest, solution, stop_with


class Advice(WorkspaceTest):
    def test_each_slip_gets_its_sentence(self):
        slips = [
            (3, stop_with("r.events.clear();"), "with ->"),
            (3, stop_with('r.events.push_back("close");'), "with ->"),
            (3, stop_with("TWO(std::vector<int>{1, 2}, 3);", "#define TWO(a, b)"), "splits a macro's argument"),
            (5, solution(5).replace(" : resource_(resource)", ""), "after the constructor's colon"),
            (6, solution(6).replace("const Scope scope(resource)", "Scope scope"), "both a name and its argument"),
            (6, solution(6).replace("[&resource]", "[resource]").replace("const Scope", "start(resource); const Scope"),
             "Something here is const"),
        ]
        for number, code, advice in slips:
            with self.subTest(advice):
                self.solve(5)
                self.assert_verdict(self.check(number, code), "compile_error", advice)

    def test_the_linkers_words_are_read(self):
        self.solve(2)
        self.assert_verdict(self.check(3, "// void stop() {}"), "compile_error", "stop(Resource&) is missing")
        self.assert_verdict(self.check(3, solution(3) + "int main() {}"), "compile_error", "Remove your main()")

    def test_terminate_is_explained_by_what_happened(self):
        self.solve(2)
        for body, top, words in (
                ("Guard guard;", "struct Guard { ~Guard() { std::string s; fail(s); } static void fail(std::string&) { throw 7; } };",
                 "left a destructor"),
                ("std::thread thread([] {});", "#include <thread>", "destroyed before it was joined"),
                ("throw;", "", "no exception to rethrow")):
            with self.subTest(words):
                self.assert_verdict(self.check(3, stop_with(body, top)), "crashed", words)
