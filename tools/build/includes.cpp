#include "build/includes.hpp"

namespace scopelings {

std::optional<std::string> content_at(const fs::path& root, const std::string& place) {
  const std::string path = place.starts_with('/') ? place : root.native() + '/' + place;
  return read_end_of(path.c_str(), off_t{1} << 30);
}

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

Strings places_searched(const fs::path& root, const Strings& sources, const Strings& folders) {
  constexpr std::size_t most = 5000;  // Links can make the same header have endless names.
  Strings places = sources;
  // This program is not optimised, so one search of a text is far quicker than a set.
  std::string known = '\n' + join(sources, "\n") + '\n';
  const auto add = [&](const std::string& folder, const std::string& name) {
    std::string place = name.starts_with('/') || folder.empty() ? name : folder + '/' + name;
    if (contains(place, "./")) place = fs::path(place).lexically_normal();
    if (contains(known, '\n' + place + '\n')) return;
    known += place + '\n';
    places.push_back(std::move(place));
  };
  std::string names_met = "\n";
  for (std::size_t next = 0; next < places.size() && places.size() < most; ++next) {
    const std::string file = places[next];
    for (const std::string& name : names_included(content_at(root, file).value_or(""))) {
      if (!contains(names_met, '\n' + name + '\n')) {
        names_met += name + '\n';
        for (const std::string& folder : folders) add(folder, name);
      }
      add(contains(file, "/") ? file.substr(0, file.rfind('/')) : "", name);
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
