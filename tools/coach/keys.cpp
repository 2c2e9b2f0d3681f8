#include "coach/keys.hpp"

#include <utility>

#include "base/text.hpp"

namespace scopelings {
namespace {

constexpr const char* keys_of_watch_mode = "bghlnpqrtvxy";
// Each word that people type by habit, and then its key.
constexpr const char* habitual_words =
    "hint h help ? list l next n previous p prev p back b quit q exit q run r rerun r check r hunt "
    "t "
    "test t trace v reset x yes y no n";

// Takes the escape sequence of an arrow or the like off the front, and gives its key, if any.
std::string take_sequence(std::string& typed) {
  std::size_t end = 0;
  if (typed.size() > 1 && contains("[O", typed.substr(1, 1))) {
    for (end = 2; end < typed.size() && typed[end] < '@';) ++end;
  } else if (typed.size() > 1 && typed[1] != '\x1b') {
    end = 1;  // Alt and a letter.
  }
  const std::string code = end < 2 ? "" : typed.substr(2, end - 1);
  typed.erase(0, end + 1);
  if (end == 0) return {Keys::escape};
  for (const auto& [codes, key] : {std::pair("A", Keys::up),
                                   {"B", Keys::down},
                                   {"5~", Keys::page_up},
                                   {"6~", Keys::page_down},
                                   {"H 1~ 7~", Keys::home},
                                   {"F 4~ 8~", Keys::end}}) {
    if (contains(words_of(codes), code)) return {key};
  }
  return "";
}

// An arrow begins no word, so it acts at once, even while it is held down.
bool ends_in_sequence(const std::string& typed) {
  return !match("\x1b[[O][0-9;]*[@-~]$", typed).empty();
}

}  // namespace

std::string Keys::meaning_of(const std::string& word) {
  const auto now = std::chrono::steady_clock::now();
  const bool goes_on = now - std::exchange(last_letter_, now) < std::chrono::milliseconds(1500);
  if (in_slow_word_ && goes_on) return "";
  in_slow_word_ = false;
  const Strings habits = words_of(habitual_words);
  for (std::size_t index = 0; index < habits.size(); index += 2) {
    if (habits[index] == word) return habits[index + 1];
  }
  if (word.find_first_not_of(keys_of_watch_mode) == std::string::npos) return word;
  // The first letter of a word that is typed slowly has acted already. The rest must not.
  in_slow_word_ = goes_on || word.size() > 1;
  return goes_on ? "" : std::string(1, unknown);
}

std::string Keys::read(std::chrono::milliseconds patience) {
  constexpr std::chrono::milliseconds between_letters{150};
  std::string typed;
  for (char key = keyboard_.read_key(patience); key != Keyboard::no_key;
       key = keyboard_.read_key(ends_in_sequence(typed) ? std::chrono::milliseconds(0)
                                                        : between_letters)) {
    if (key == Keyboard::closed) return "q";
    typed += key;
  }
  std::string keys;
  while (!typed.empty()) {
    const std::size_t letters =
        std::min(typed.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"),
                 typed.size());
    if (typed[0] == '\x1b') {
      keys += take_sequence(typed);
    } else if (letters > 0) {
      keys += meaning_of(lowercase(typed.substr(0, letters)));
      typed.erase(0, letters);
    } else {
      if ((typed[0] & 0x80) != 0 || (typed[0] > ' ' && typed[0] != '\x7f'))
        keys += (typed[0] & 0x80) != 0 ? foreign : unknown;
      // Not those that end a word.
      if (keys.empty() && typed[0] == ' ') keys += page_down;
      if (keys.empty() && (typed[0] == '\n' || typed[0] == '\r')) keys += enter;
      last_letter_ = {};
      typed.erase(0, 1);
    }
  }
  return keys;
}

}  // namespace scopelings
