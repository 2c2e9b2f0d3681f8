#include "build/toolchain.hpp"

#include "base/error.hpp"
#include "base/fields.hpp"

namespace scopelings {

fs::path data_folder() {
  return fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "share/scopelings";
}

std::string identity_of_program() {
  return std::to_string(fs::last_write_time("/proc/self/exe").time_since_epoch().count());
}

Toolchain Toolchain::load() {
  const fs::path file = data_folder() / "toolchain.txt";
  std::string identity = read_text(file);
  if (!identity.ends_with("\nComplete: yes\n")) {
    throw Error("{} is cut short. Run ./scopelings or ctest, which mend it, or install again.",
                file.string());
  }
  const Fields fields(identity, file);
  const auto list = [&](const char* name) {
    Strings items = split(fields.optional(name), ';');
    std::erase(items, "");
    return items;
  };

  Toolchain tools;
  tools.compiler = list("Compiler");
  tools.compile_flags = list("Compile");
  tools.shortcut_flags = list("Shortcuts");
  tools.answer_flags = list("Answer");
  tools.trace_flags = list("Trace");
  tools.test_flags = list("Tests");
  tools.helper_flags = list("Helpers");
  tools.library_flags = list("Library");
  tools.kit_flags = list("Kit");
  tools.address_flags = list("Address");
  tools.thread_flags = list("Thread");
  tools.link_flags = list("Link");
  tools.libraries = list("Libraries");
  tools.test_libraries = list("Test-libraries");
  tools.run_environment = list("Run-environment");
  tools.precompiled_suffix = fields.required("Precompiled-suffix");
  for (const std::string& folder : list("Folders")) tools.folders.emplace_back(folder);
  tools.test_seconds = number_in(fields.required("Test-seconds"));
  tools.compile_seconds = number_in(fields.required("Compile-seconds"));
  identity.resize(identity.find("Test-seconds"));  // A limit changes no product.
  for (const Strings* files : {&tools.compiler, &tools.libraries, &tools.test_libraries}) {
    for (const std::string& name : *files) {
      std::error_code not_a_file;
      identity += std::to_string(fs::last_write_time(name, not_a_file).time_since_epoch().count());
    }
  }
  tools.identity = digest(identity);
  return tools;
}

}  // namespace scopelings
