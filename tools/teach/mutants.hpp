// The commands that are about mutants. Each returns the program's exit status.
#pragma once

#include "build/builder.hpp"

namespace scopelings {

struct MutantsOptions {
  bool generate;
  bool record;
  bool as_json;
  fs::path page;  // Empty for none.
};

int mutants_command(const Builder& builder, const Steps& steps, const MutantsOptions& options);
int hunt_command(const Builder& builder, const Step& step, bool as_json, bool with_diffs);
int own_tests_command(const Builder& builder, const Step& step);
int predict_command(const Builder& builder, const Step& step);
// An empty `from` opens the editor.
int mutate_command(const Builder& builder, const Step& step, const std::string& name,
                   const fs::path& from, const std::string& mistake);

}  // namespace scopelings
