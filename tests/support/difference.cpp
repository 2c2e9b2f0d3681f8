#include "support/difference.hpp"

#include <algorithm>
#include <vector>

namespace support {
namespace {

using Entries = std::vector<std::string>;

// Takes the first list, and the word before it, off the front of `state`.
Entries take_list(std::string& state, std::string& word) {
  state.erase(0, state.find_first_not_of(" |"));
  const std::size_t open = state.find('[');
  const std::size_t close = state.find(']');
  word = state.substr(0, std::min(state.find(' '), open));
  Entries entries;
  for (std::size_t at = open + 1; close != std::string::npos && at < close;) {
    const std::size_t end = std::min(state.find(", ", at), close);
    entries.push_back(state.substr(at, end - at));
    at = end + 2;
  }
  state.erase(0, close == std::string::npos ? close : close + 1);
  return entries;
}

int count(const Entries& entries, const std::string& entry) {
  int times = 0;
  for (const std::string& each : entries) times += each == entry ? 1 : 0;
  return times;
}

// The first entry that `more` has more often than `fewer`.
const std::string* surplus(const Entries& more, const Entries& fewer) {
  for (const std::string& entry : more) {
    if (count(more, entry) > count(fewer, entry)) return &entry;
  }
  return nullptr;
}

std::string quoted(const std::string& entry) {
  return entry.starts_with('"') ? entry : '"' + entry + '"';
}

std::string in_list(const Entries& got, const Entries& expected, const std::string& word,
                    const std::string& log) {
  const std::string* const missing = surplus(expected, got);
  const std::string* const extra = surplus(got, expected);
  if (missing == nullptr && extra == nullptr) {
    std::size_t at = 0;
    while (got[at] == expected[at]) ++at;
    return quoted(got[at]) + " comes where " + quoted(expected[at]) + " should: the order is wrong";
  }
  if (!log.empty()) {
    if (missing == nullptr) return log + " has an extra " + quoted(*extra);
    if (extra == nullptr)
      return log + " is short of one " + quoted(*missing) +
             (got.size() + 1 < expected.size() ? ", and more" : "");
    return log + " has " + quoted(*extra) + " and is short of " + quoted(*missing);
  }
  std::string text;
  if (extra != nullptr) {
    text = quoted(*extra) + (word.empty() ? " happens" : " is " + word) +
           (count(expected, *extra) > 0 ? " too often"
            : word.empty()              ? " when it should not"
                                        : " when it should not be");
  }
  if (missing == nullptr) return text;
  return text + (text.empty() ? "" : ", and ") + quoted(*missing) +
         (word.empty() ? " does not happen" : " is not " + word) +
         (count(got, *missing) > 0 ? " again" : "") +
         (word.empty() ? " when it should" : " when it should be");
}

}  // namespace

std::string difference(const std::string& got, const std::string& expected) {
  if (got.find("(no log") != std::string::npos)
    return "a resource has no log: its events pointer is null";
  std::string rest_got = got;
  std::string rest_expected = expected;
  std::string text;
  const auto add = [&](const std::string& part) { text += (text.empty() ? "" : ", and ") + part; };
  const bool has_two = expected.find('|') != std::string::npos;
  for (int place = 0; rest_expected.find(']') != std::string::npos; ++place) {
    std::string word;
    std::string expected_word;
    const Entries entries = take_list(rest_got, word);
    const Entries expected_entries = take_list(rest_expected, expected_word);
    const bool is_resource = expected_word == "open" || expected_word == "closed";
    const std::string resource = !has_two     ? "the resource"
                                 : place == 0 ? "the first resource"
                                              : "the second resource";
    if (is_resource && word != expected_word)
      add((resource + " is ").append(word).append(" when it should be ").append(expected_word));
    // A wrong flag is the news. That its event is wrong too goes without saying.
    if (entries == expected_entries || (is_resource && word != expected_word && has_two)) continue;
    add(in_list(entries, expected_entries, expected_word,
                !is_resource ? ""
                : has_two    ? resource + "'s log"
                             : "the log"));
  }
  return text.empty() ? "the state is " + got + " when it should be " + expected : text;
}

}  // namespace support
