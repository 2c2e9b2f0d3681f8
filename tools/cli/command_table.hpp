#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

namespace scopelings {

// What a hand-out has left out decides which commands it offers.
struct Edition {
  bool has_solutions = true;
  bool is_whole = true;  // It has every step, and the kit's own tests.
  bool has_app = true;

  static constexpr const char* app_step = "07_ready_request";

  static Edition at(const fs::path& root) {
    return {fs::exists(root / "solutions"), fs::exists(root / "tests/tools"),
            fs::exists(root / "tests" / app_step)};
  }

  Strings commands_lacking() const {
    Strings commands;
    if (!has_solutions)
      commands =
          words_of("solution predict hunt mutate mutants grade questions gradescope new verify");
    if (!is_whole) append(commands, {"selftest", "benchmark"});
    if (!has_app) commands.emplace_back("serve");
    return commands;
  }
};

}  // namespace scopelings
