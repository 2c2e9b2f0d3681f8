#include "teach/handout_pages.hpp"

#include "base/error.hpp"

namespace scopelings {
namespace {

// Takes the first marker of that kind out of `text`, and returns its condition. Empty if there is
// none. Any other comment is the author's own.
std::string take_marker(std::string& text, const std::string& kind) {
  const Strings found = match((" ?<!-- " + kind + " ([A-Za-z0-9_-]+) -->").c_str(), text);
  if (found.empty()) return "";
  text.erase(text.find(found[0]), found[0].size());
  return found[1];
}

struct Section {
  std::string condition;
  std::size_t start;
};

}  // namespace

std::string page_condition(std::string page) { return take_marker(page, "page if"); }

std::string with_chosen_sections(const std::string& page, const Holds& holds) {
  std::string text;
  std::vector<Section> open;
  bool follows_a_marker = false;
  for (const std::string& whole : split(page, '\n')) {
    std::string line = whole;
    take_marker(line, "page if");
    const std::string condition = take_marker(line, "line if");
    if (!condition.empty() && !holds(condition, line)) line.clear();
    for (Strings found; !(found = match("<!-- (if ([A-Za-z0-9_-]+)|end) -->", line)).empty();) {
      const std::size_t at = line.find(found[0]);
      text += line.substr(0, at);
      line.erase(0, at + found[0].size());
      if (found[1] != "end") {
        open.push_back({found[2], text.size()});
      } else if (open.empty()) {
        text += found[0];
      } else {
        if (!holds(open.back().condition, text.substr(open.back().start)))
          text.resize(open.back().start);
        open.pop_back();
      }
    }
    text += line;
    // What is taken out leaves no empty line behind, and no two in a row.
    const bool is_empty = text.empty() || text.ends_with('\n');
    const bool is_spare =
        !whole.empty() || (follows_a_marker && (text.empty() || text.ends_with("\n\n")));
    if (!is_empty || !is_spare) text += '\n';
    follows_a_marker = line != whole;
  }
  if (!open.empty()) throw Error("<!-- if {} --> has no <!-- end -->", open.back().condition);
  if (text.ends_with("\n\n")) text.pop_back();
  return text;
}

std::string without_dead_links(const std::string& text, const IsThere& is_there) {
  std::string kept;
  std::size_t done = 0;
  bool in_code = false;  // Where [&](int) is no link. A fence has an odd number of backticks too.
  for (std::size_t at = 0; at < text.size(); ++at) {
    in_code = in_code != (text[at] == '`');
    if (in_code || text.compare(at, 2, "](") != 0) continue;
    const std::size_t open = text.rfind('[', at);
    const std::size_t close = text.find(')', at);
    if (open == std::string::npos || open < done || close == std::string::npos) continue;
    const std::string link = text.substr(at + 2, close - at - 2);
    if (contains(link, ":") || link.starts_with('#') || is_there(link.substr(0, link.find('#'))))
      continue;
    kept += text.substr(done, open - done) + text.substr(open + 1, at - open - 1);
    done = close + 1;
  }
  return kept + text.substr(done);
}

std::string without_folded_answers(std::string page) {
  constexpr std::string_view close = "</details>";
  for (std::size_t start = 0; (start = page.find("\n<details>")) != std::string::npos;) {
    const std::size_t end = std::min(page.find(close, start), page.size() - close.size());
    page.replace(start, end + close.size() - start, "\n*This workspace leaves the answer out.*");
  }
  return page;
}

std::string assignment_readme(const Kit& kit, const Syllabus& syllabus, bool with_solutions) {
  const auto link_to = [&](const Step& step) {
    return fmt::format("[{}. {}]({})", step.label(), step.title,
                       replace_all(kit.shown(kit.page(step)), " ", "%20"));
  };
  std::string table;
  Steps unset = kit.all();
  for (const Item& item : syllabus.items) {
    const bool is_blind_hunt = item.hunting && !with_solutions;
    table += fmt::format("| {} | `exercises/{}/{}` | `./scopelings {} {}{}` | {}{} |\n",
                         link_to(*item.step), item.step->id, item.file(),
                         item.hunting && with_solutions ? "hunt" : "check", item.step->label(),
                         is_blind_hunt ? " --tests" : "", shown_points(item.points),
                         item.has_private_tests ? ", with private tests too" : "");
    std::erase(unset, item.step);
  }
  std::string earlier;
  for (const Step* step : unset) {
    const bool is_solved = std::count(syllabus.solved.begin(), syllabus.solved.end(), step) > 0;
    if (syllabus.needs(*step))
      earlier += fmt::format("- {}: {}\n", link_to(*step),
                             is_solved ? "filled in for you."
                                       : "copy in your own `" + step->file + "`, or write it now.");
  }
  std::string title;
  for (const char c : syllabus.title)
    title += (contains("\\`*_[]<>&", {&c, 1}) ? "\\" : "") + std::string(1, c);
  return fmt::format(
      R"(# {}

An assignment on resource lifecycles and scope guards, in C++20. These commands need Linux. For
Windows and macOS, see [Platforms](docs/platforms.md).

Read each step's page, edit its file, and save it.

```sh
./scopelings           # start here: checks your step each time you save
./scopelings submit    # shows your score, and writes the zip to hand in
```

| Read | Edit | Try it | Points |
|---|---|---|---|
{}
{}{}{}In a GitHub repository, each push is checked too: see its Actions tab.

[Commands](docs/commands.md) describes the other commands, such as hints and traces.
)",
      title.empty() ? "scopelings" : title, table,
      syllabus.partial ? "A step that does not pass earns a part of its points.\n\n" : "",
      syllabus.items.back().hunting && !with_solutions
          ? "Where you write tests, your instructor runs them on two right answers and on some\n"
            "wrong ones. They earn their points if they all pass on the right ones, and one of\n"
            "them fails on each wrong one. So test what the contract says, and all of it.\n\n"
          : "",
      earlier.empty()
          ? ""
          : "These earn no points here, but the steps above build on them:\n\n" + earlier + '\n');
}

}  // namespace scopelings
