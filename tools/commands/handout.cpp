// `init` and `gradescope`: copies of the kit, with pristine starters.
#include "base/error.hpp"
#include "base/fields.hpp"
#include "commands/entry.hpp"
#include "commands/teach.hpp"

namespace scopelings {
namespace {

using PackedFiles = std::vector<PackedFile>;

PackedFile packed(const fs::path& file, const fs::path& name) {
  const bool executable =
      (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
  return {name, read_bytes(file), executable};
}

void leave_out(PackedFiles& files, const std::string& folders) {
  for (const std::string& folder : words_of(folders)) {
    std::erase_if(files, [&](const PackedFile& file) { return is_inside(file.name, folder); });
  }
}

// `parts` names files and folders at the kit's root. exercises/ is always made afresh.
PackedFiles copy_of(const Kit& kit, const std::string& parts) {
  PackedFiles files;
  for (const std::string& part : words_of(parts)) {
    const fs::path path = kit.root() / part;
    for (const fs::path& file : fs::is_regular_file(path) ? Paths{path} : files_below(path)) {
      if (file.extension() != ".pyc") files.push_back(packed(file, kit.shown(file)));
    }
  }
  // The given code as it is here is what the copy will hold its learners to.
  leave_out(files, kit.shown(kit.pristine_given_folder()));
  for (const fs::path& file : files_below(kit.given_folder())) {
    if (file.extension() == ".bak") continue;
    files.push_back(packed(file, kit.shown(file)));
    files.push_back(packed(file, kit.shown(kit.pristine_given_folder() /
                                           file.lexically_relative(kit.given_folder()))));
  }
  for (const Step* step : kit.all()) {
    const fs::path folder = kit.shown(kit.exercise_folder(*step));
    files.push_back(packed(kit.root() / folder / "step.txt", folder / "step.txt"));
    for (const fs::path& file : files_below(kit.starter_folder(*step))) {
      files.push_back(packed(file, folder / file.filename()));
    }
  }
  return files;
}

std::string without_folded_answers(std::string page) {
  constexpr std::string_view close = "</details>";
  for (std::size_t start = 0; (start = page.find("\n<details>")) != std::string::npos;) {
    const std::size_t end = std::min(page.find(close, start), page.size() - close.size());
    page.replace(start, end + close.size() - start, "\n*This workspace leaves the answer out.*");
  }
  return page;
}

}  // namespace

int init_command(const Kit& kit, const fs::path& folder, bool with_solutions) {
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw Error("{} is not an empty folder, so nothing was written", folder.string());
  }
  PackedFiles files = copy_of(kit, SCOPELINGS_KIT_PARTS);
  // The kit's own tests hold right and wrong answers.
  if (!with_solutions) {
    leave_out(files, "solutions mutants tests/tools tests/answers");
    for (const Step* step : kit.all()) leave_out(files, "tests/given/" + step->id);
  }
  for (PackedFile& file : files) {
    if (!with_solutions && file.name.extension() == ".md") {
      file.content = without_folded_answers(as_text(file.content));
    } else if (!with_solutions && file.name.filename() == "step.txt") {
      // The third hint is nearly the code.
      file.content = Fields(as_text(file.content), file.name).text_keeping("Hint", 2);
    }
    write_new(folder / file.name, file.content);
    if (!file.executable) continue;
    fs::permissions(folder / file.name,
                    fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                    fs::perm_options::add);
  }
  fmt::print("Made a workspace in {}. To begin, go there and run ./scopelings\n", folder.string());
  return all_passed;
}

int gradescope_command(const Kit& kit, const fs::path& zip, const Syllabus& syllabus) {
  kit.require_solutions("an autograder");
  if (lowercase(zip.extension()) != ".zip") throw Error("the bundle's name must end in .zip");
  PackedFiles files = copy_of(kit, SCOPELINGS_KIT_PARTS);
  leave_out(files, "docs tests/tools tests/answers tests/given");
  for (PackedFile& file : files) file.name = "kit" / file.name;
  for (const char* script : {"setup.sh", "run_autograder"}) {
    files.push_back({script, read_text(kit.root() / "tools/gradescope" / script), true});
  }
  std::string options = fmt::format("{}{}", syllabus.hunts ? "--hunt\n" : "",
                                    syllabus.production ? "--production\n" : "");
  for (const std::string& track : syllabus.tracks) {
    kit.select(track);  // A wrong name is an error now, and not on the service.
    options += "--track=" + track + '\n';
  }
  files.push_back({"options", options});
  write_zip(zip, files);
  fmt::print("Wrote {}. Upload it as the assignment's autograder.\n", zip.string());
  return all_passed;
}

}  // namespace scopelings
