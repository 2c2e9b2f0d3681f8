#include "classroom/names.hpp"

#include <algorithm>
#include <climits>
#include <cwchar>
#include <cwctype>

namespace scopelings {

Strings words_of_name(const std::string& name) {
  std::string spaced;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const wchar_t character = first_character(std::string_view(name).substr(at));
    if (character == 0 || character == '\'' || character == L'\u2019') continue;
    std::string bytes(MB_LEN_MAX, '\0');
    std::mbstate_t state{};
    const auto small = static_cast<wchar_t>(std::towlower(character));
    bytes.resize(std::wcrtomb(bytes.data(), std::iswalnum(small) != 0 ? small : L' ', &state));
    spaced += bytes;
  }
  return words_of(spaced);
}

std::string squashed(const std::string& name) { return join(words_of_name(name), ""); }

Strings spellings_of(const std::string& name) {
  Strings words = words_of_name(name);
  Strings spellings;
  while (spellings.size() < words.size()) {
    spellings.push_back(join(words, ""));
    std::rotate(words.begin(), words.begin() + 1, words.end());
  }
  return spellings;
}

}  // namespace scopelings
