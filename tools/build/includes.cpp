#include "build/includes.hpp"

namespace scopelings {

Strings names_included(const std::string& code) {
  constexpr std::string_view word = "include";
  Strings names;
  for (std::size_t at = 0; (at = code.find(word, at)) != std::string::npos;) {
    at = code.find_first_not_of(" \t(", at + word.size());
    if (at == std::string::npos || (code[at] != '"' && code[at] != '<')) continue;
    names.push_back(code.substr(at + 1, code.find_first_of("\">\n", at + 1) - at - 1));
  }
  return names;
}

Strings places_searched(const fs::path& root, const std::string& source, const Strings& folders) {
  constexpr std::size_t most = 5000;  // Links can make the same header have endless names.
  Strings places{source};
  for (std::size_t next = 0; next < places.size() && places.size() < most; ++next) {
    const fs::path file = places[next];
    const Strings names = names_included(read_if_there(root / file));
    if (names.empty()) continue;
    Strings searched = folders;
    searched.push_back(file.parent_path());
    for (const std::string& name : names) {
      for (const std::string& folder : searched) {
        std::string place = (fs::path(folder) / name).lexically_normal();
        if (!contains(places, place)) places.push_back(std::move(place));
      }
    }
  }
  return places;
}

Strings dependencies_in(std::string_view rule) {
  // Only spaces, # and $ are escaped. A NUL stands in for a space until the names are split.
  constexpr std::string_view space{"\0", 1};
  std::string names = replace_all(rule.substr(rule.find(':') + 1), "\\\n", " ");
  names = replace_all(replace_all(replace_all(names, "\\ ", space), "\\#", "#"), "$$", "$");
  Strings files = words_of(names);
  for (std::string& file : files) file = replace_all(file, space, " ");
  return files;
}

}  // namespace scopelings
