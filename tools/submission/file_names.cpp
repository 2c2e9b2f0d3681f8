#include "submission/file_names.hpp"

#include <algorithm>

#include "base/closest.hpp"
#include "submission/contents.hpp"

namespace scopelings {
namespace {

// "Kim_start2.cpp" gives " kim start cpp ".
std::string spaced_words(std::string text) {
  for (char& c : text) c = c >= 'a' && c <= 'z' ? c : ' ';
  return ' ' + join(words_of(text), " ") + ' ';
}

bool is_leftover(const std::string& name) {
  const std::string leaf = leaf_of(name);
  return contains('/' + replace_all(name, "../", ""), "/.") || leaf.ends_with('~') ||
         leaf.starts_with('#') ||
         contains(words_of(".bak .orig .save .swp .tmp .o"), fs::path(leaf).extension().native());
}

}  // namespace

bool has_source_extension(const std::string& name) {
  return contains(words_of(".cpp .cc .cxx .c .hpp .h"),
                  fs::path(leaf_of(name)).extension().native());
}

Likeness likeness(const std::string& name, const std::string& wanted) {
  const std::string leaf = leaf_of(name);
  const fs::path file = lowercase(wanted);
  const std::string stem = file.stem();
  const std::string extension = fs::path(leaf).extension();
  const bool is_same =
      leaf.starts_with(stem) && extension == file.extension() && leaf.size() >= wanted.size() &&
      !match("^(-[0-9]+|-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}| ?\\([0-9]+\\))*$",
             leaf.substr(stem.size(), leaf.size() - wanted.size()))
           .empty();
  const std::string words = spaced_words(leaf);
  const std::string letters = without_spaces(words);
  const bool wants_tests = stem.ends_with("_test");
  const std::string subject = spaced_words(stem.substr(0, stem.size() - (wants_tests ? 5 : 0)));
  const bool is_tests = contains(words, " test ") || contains(words, " tests ") ||
                        contains(letters, without_spaces(subject) + "test");
  const bool is_near =
      is_tests == wants_tests &&
      (contains(words, subject) ||
       (has_source_extension(leaf) && (contains(letters, without_spaces(subject)) ||
                                       !closest(fs::path(leaf).stem().native(), {stem}).empty())));
  if (!is_same && !is_near) return Likeness::none;
  return is_leftover(name) ? Likeness::leftover : is_same ? Likeness::same : Likeness::near;
}

}  // namespace scopelings
