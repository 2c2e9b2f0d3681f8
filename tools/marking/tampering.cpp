#include "marking/tampering.hpp"

#include "base/syntax.hpp"

namespace scopelings {
namespace {

constexpr const char* always =
    "SCOPELINGS_JUDGED scopelings_key memfd: /proc/self/m /proc/self/exe __wrap_ __real_ "
    "_default_options __lsan_ __sanitizer_set preinit_array dlsym ";

Strings found_in(const std::string& text, const std::string& signs) {
  Strings found;
  for (const std::string& sign : words_of(signs)) {
    if (contains(text, sign)) found.push_back(sign);
  }
  return found;
}

}  // namespace

Strings signs_in_code(const std::string& code, bool is_a_hunt) {
  std::string bare;
  const Syntax syntax(code);
  for (std::size_t index = 0; index < syntax.size(); ++index) bare += syntax[index];
  for (const std::string& line : split(code, '\n')) {
    if (trim(line).starts_with('#'))
      bare += without_spaces(line.substr(0, std::min(line.find("//"), line.find("/*"))));
  }
  return found_in(bare, always +
                            std::string("harness/ harness:: namespaceharness no_sanitize "
                                        "disable_sanitizer __asan_ __tsan_ ") +
                            (is_a_hunt ? ""
                                       : "gtest/ testing:: namespacetesting GTEST_ undefEXPECT_ "
                                         "undefASSERT_ undefTEST defineEXPECT_ defineASSERT_E"));
}

Strings signs_in_objects(const Verdict& verdict) {
  std::string bytes;
  for (const fs::path& object : verdict.confined_objects) bytes += read_if_there(object);
  return found_in(bytes, always + std::string("N7harness N7testing N7support"));
}

}  // namespace scopelings
