#include "present/trace_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "present/reasons.hpp"

namespace scopelings {
namespace {

struct ThingWords {
  const char* noun;
  const char* acquires;
  const char* releases;
};

// In the order of Thing.
constexpr auto thing_words = std::to_array<ThingWords>({
    {"", "", ""},
    {"the resource", "opens", "closes"},
    {"the client", "starts", "shuts down"},
    {"a descriptor", "opens", "closes"},
    {"a file", "opens", "closes"},
    {"the mapping", "makes", "unmaps"},
    {"memory", "allocates", "frees"},
    {"the mutex", "locks", "unlocks"},
    {"the thread", "starts", "joins"},
    {"a database", "opens", "closes"},
    {"a statement", "prepares", "finalizes"},
    {"the transaction", "begins", "ends"},
    {"", "starts", "stops"},
});

std::string name_of_thing(Thing thing, const std::string& name) {
  const bool goes_by_name = thing == Thing::descriptor || thing == Thing::file ||
                            thing == Thing::memory || thing == Thing::named;
  return goes_by_name && !name.empty() ? name
                                       : thing_words.at(static_cast<std::size_t>(thing)).noun;
}

std::string words_of_row(const TracedRun& run, const Row& row) {
  const TraceEvent& event = row.event;
  const ThingWords& words = thing_words.at(static_cast<std::size_t>(event.thing));
  const std::string thing =
      name_of_thing(event.thing, row.lane >= 0 ? run.lanes[row.lane].name : event.text);
  const std::string destructor = event.text.starts_with('~') ? event.text : event.destructor;
  const std::string agent =
      (event.is_unwinding ? "unwinding: " : "") + (destructor.empty() ? "" : destructor + ' ');
  switch (event.happening) {
    case Happening::acquire:
      return row.is_leak ? "LEAK: " + thing + " is never released"
                         : fmt::format("{} {}", words.acquires, thing);
    case Happening::release:
      if (row.is_second_release)
        return fmt::format("{}{} {} AGAIN: a double release", agent, words.releases, thing);
      return fmt::format("{}{} {}{}", agent, words.releases, thing,
                         event.thing == Thing::transaction
                             ? " by " + event.text.substr(0, event.text.find(' '))
                             : "");
    case Happening::no_effect:
      if (event.thing == Thing::named) return "tries to start " + event.text;
      return event.thing == Thing::resource ? agent + event.text + " leaves the flag as it is"
                                            : "fails on " + thing;
    case Happening::thrown:
      return event.text.empty() ? "rethrows" : "throws " + event.text;
    case Happening::caught:
      return "catches it";
    case Happening::call_back:
      return agent + "calls back: " + event.text;
    case Happening::check_fails:
      return "FAILS: " + event.text;
    default:
      return "";
  }
}

std::string fitted(const std::string& text, std::size_t width) {
  const std::string cut = width_of(text) <= width ? text : columns_of(text, 0, width - 3) + "...";
  return cut + std::string(width - std::min(width, width_of(cut)), ' ');
}

// The sign stands in its lane, and a bar in each other lane that is held.
std::string lanes_of(const TracedRun& run, const Row& row, char sign, std::size_t columns) {
  std::string lanes(2 * columns, ' ');
  for (std::size_t column = 0; column < std::min(columns, row.held.size()); ++column) {
    if (row.held[column]) lanes[2 * column] = '|';
  }
  if (row.lane >= 0 && sign != ' ')
    lanes[2 * std::min(run.lanes[row.lane].column, columns - 1)] = sign;
  return lanes;
}

}  // namespace

Caption caption_of(const Trace& trace, const TracedRun& run, const Row& row) {
  const TraceEvent& event = row.event;
  const bool is_own = event.line != 0 && event.line <= trace.source.size();
  const bool is_alarming =
      row.is_leak || row.is_second_release || event.happening == Happening::check_fails;
  const char sign = row.is_leak || row.is_second_release    ? '!'
                    : event.happening == Happening::acquire ? '+'
                    : event.happening == Happening::release ? '-'
                                                            : ' ';
  std::string code = is_own                                 ? trim(trace.source[event.line - 1])
                     : event.happening == Happening::action ? trim(event.text)
                                                            : "";
  if (is_own) code = trim(code.substr(0, code.find("  //")));
  const std::string words = words_of_row(run, row);
  return {
      is_own ? fmt::format("{}:{}", trace.file, event.line) : "the test",
      printable(replace_all(code, "\t", " ")), sign,
      run.has_threads && !words.empty() && !row.is_leak && event.happening != Happening::check_fails
          ? fmt::format("[thread {}] {}", event.thread, words)
          : words,
      is_alarming};
}

std::string ending_of(const Trace& trace, const TracedRun& run, const Step& step) {
  if (!run.reached_its_end) return sentence_for(trace.check.reason, step);
  if (run.lanes.empty()) return "";
  const std::vector<bool>& held = run.rows.back().held;
  return std::count(held.begin(), held.end(), true) == 0 ? "Nothing is left open." : "";
}

std::string render_trace(const Trace& trace, const Step& step, Style style) {
  constexpr std::size_t most_rows = 60;
  const TracedRun& run = trace.runs.at(trace.most_telling);
  std::vector<Caption> captions;
  std::size_t place_width = 8;
  for (const Row& row : run.rows) {
    captions.push_back(caption_of(trace, run, row));
    place_width = std::clamp<std::size_t>(width_of(captions.back().place), place_width, 24);
  }
  const std::size_t columns = std::clamp<std::size_t>(run.columns, 1, 6);
  const std::size_t code_width = (74 - place_width - 2 * columns) * 11 / 20;
  const std::size_t margin = place_width + code_width + 4;

  std::string text = style(Tone::strong, wrap(plain_words(trace.check.name)));
  text += (trace.runs.size() > 1 ? wrap(run.situation) : "") + '\n';
  const std::size_t first = run.rows.size() - std::min(run.rows.size(), most_rows);
  if (first > 0) text += fmt::format("... {} earlier rows, which --html shows\n", first);
  for (std::size_t index = first; index < run.rows.size(); ++index) {
    const Caption& caption = captions[index];
    const Row& row = run.rows[index];
    std::string left =
        fitted(caption.place, place_width) + "  " + fitted(caption.code, code_width) + "  ";
    char sign = caption.sign;
    Strings lines = split(wrap(caption.words, margin + 2 * columns), '\n');
    lines.resize(std::max<std::size_t>(lines.size(), 1));
    for (const std::string& words : lines) {
      std::string line = left + lanes_of(run, row, std::exchange(sign, ' '), columns) +
                         fitted(trim(words), 79 - margin - 2 * columns);
      line.erase(line.find_last_not_of(' ') + 1);
      text += (caption.is_alarming   ? style(Tone::bad, line)
               : row.event.line == 0 ? style(Tone::faint, line)
                                     : line) +
              '\n';
      left.assign(margin, ' ');
    }
  }
  const std::string ending = ending_of(trace, run, step);
  return text + (ending.empty() ? "" : '\n' + wrap(ending));
}

}  // namespace scopelings
