#include "teach/handout_pages.hpp"

#include <fmt/format.h>

namespace scopelings {
namespace {

bool names_absent(const std::string& text, const Absent& absent) {
  const bool lacks_hunts = contains(absent.commands, "hunt");
  if (lacks_hunts && !match("(your|the) hunt|_test\\.cpp|--solution", text).empty()) return true;
  Strings words = words_of(lowercase(text));
  Strings bare = words;
  for (std::string& word : bare) word = match("^[`(./]*([^`,.:;)]*)", word)[1];
  bare.resize(bare.size() + 2);
  for (std::size_t index = 0; index < words.size(); ++index) {
    const bool is_call = bare[index] == "scopelings" && !words[index].ends_with('`');
    if ((words[index].starts_with('`') && contains(absent.commands, bare[index])) ||
        (is_call && contains(absent.commands, bare[index + 1])) ||
        (is_call && contains(absent.parts, bare[index + 2])) ||
        (bare[index] == "--preset" && contains(absent.parts, bare[index + 1])))
      return true;
  }
  return false;
}

// A link to a file that is absent keeps its words.
std::string unlinked(const std::string& text, const Absent& absent) {
  std::string kept;
  std::size_t done = 0;
  for (std::size_t at = 0; (at = text.find("](", at)) != std::string::npos; ++at) {
    const std::size_t open = text.rfind('[', at);
    const std::size_t close = text.find(')', at);
    if (open == std::string::npos || open < done || close == std::string::npos) continue;
    const std::string link = text.substr(at + 2, close - at - 2);
    if (contains(link, ":") || link.starts_with('#') ||
        !absent.file(link.substr(0, link.find('#'))))
      continue;
    kept += text.substr(done, open - done) + text.substr(open + 1, at - open - 1);
    done = close + 1;
  }
  return kept + text.substr(done);
}

// Each with the space that follows it. An item of a list starts a new one.
Strings sentences_of(const std::string& paragraph) {
  Strings sentences{""};
  int depth = 0;
  for (std::size_t at = 0; at < paragraph.size(); ++at) {
    const char c = paragraph[at];
    depth += c == '[' || c == '(' ? 1 : c == ']' || c == ')' ? -1 : 0;
    const std::string& so_far = sentences.back();
    const bool ends = depth <= 0 && (c == ' ' || c == '\n') && so_far.size() > 4 &&
                      contains(".?", {&so_far.back(), 1});
    sentences.back() += c;
    if (ends) sentences.emplace_back();
  }
  return sentences;
}

std::string pruned_paragraph(const std::string& paragraph, const Absent& absent) {
  std::string kept;
  for (const std::string& sentence : sentences_of(paragraph)) {
    const std::string shown = unlinked(sentence, absent);
    const bool is_only_a_pointer = sentence.starts_with("Next") || sentence.starts_with('[');
    if (!names_absent(sentence, absent) && (shown == sentence || !is_only_a_pointer)) kept += shown;
  }
  return trim(kept).empty() ? "" : trim(kept) + '\n';
}

// Empty if one of its blocks of commands is all gone.
std::string pruned_section(const Strings& lines, const Absent& absent) {
  std::string text;
  std::string paragraph;
  int number = 0;
  const auto end_paragraph = [&] {
    // The items of a numbered list stay or go whole.
    const Strings item = match("^[0-9]+(\\. .*)$", paragraph);
    if (item.empty()) text += pruned_paragraph(paragraph, absent);
    if (!item.empty() && !names_absent(paragraph, absent))
      text += std::to_string(++number) + unlinked(item[1], absent);
    paragraph.clear();
  };
  bool in_code = false;
  for (const std::string& line : lines) {
    const bool is_fence = line.starts_with("```");
    const bool stands_alone =
        in_code || is_fence || line.empty() || contains("|#<", line.substr(0, 1));
    if (stands_alone || !match("^(-|[0-9]+\\.) ", line).empty()) end_paragraph();
    if (is_fence && in_code && text.ends_with("```sh\n")) return "";
    in_code = in_code != is_fence;
    const std::string shown = in_code ? line : unlinked(line, absent);
    const bool is_row_of_absent = line.starts_with("| [") && !shown.starts_with("| [");
    if (!stands_alone) {
      paragraph += line + '\n';
    } else if (!names_absent(line, absent) && !is_row_of_absent &&
               (in_code || !line.empty() || !text.ends_with("\n\n"))) {
      text += shown + '\n';
    }
  }
  end_paragraph();
  return text;
}

}  // namespace

std::string pruned(const std::string& page, const Absent& absent) {
  std::string text;
  const std::string whole =
      contains(absent.commands, "solution") ? replace_all(page, " [--solution]", "") : page;
  for (const std::string& section : split(replace_all(whole, "\n## ", "\n\f## "), '\f')) {
    const Strings lines = split(section, '\n');
    if (!lines.empty() &&
        !contains(absent.commands, lowercase(between(lines.front(), "## ", "\n"))))
      text += pruned_section(lines, absent);
  }
  return text;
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

```sh
./scopelings           # start here: checks your step each time you save
./scopelings submit    # shows your score, and writes the zip to hand in
```

| Read | Edit | Try it | Points |
|---|---|---|---|
{}
{}{}{}In a GitHub repository, each push is checked too: see its Actions tab.

[Commands](docs/commands.md) has the rest, such as hints and traces.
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
