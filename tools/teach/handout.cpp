// `init`: a workspace with the whole course, or with one assignment.
#include "base/error.hpp"
#include "base/fields.hpp"
#include "classroom/kit_copy.hpp"
#include "cli/command_table.hpp"
#include "cli/entry.hpp"
#include "reports/json.hpp"
#include "teach/commands.hpp"
#include "teach/handout_pages.hpp"

namespace scopelings {
namespace {

class Handout {
 public:
  explicit Handout(const Kit& kit) : kit_(kit), copy_(kit) {
    for (const Step* step : kit.track(kit.main_track())) required_.push_back(step->id);
  }

  void keep_only(const Syllabus& syllabus, bool with_solutions) {
    required_.clear();
    for (const Item& item : syllabus.items)
      (item.hunting ? hunted_ : required_).push_back(item.step->id);
    Strings tracks;
    std::string* last = nullptr;
    for (const Step* step : kit_.all()) {
      if (syllabus.needs(*step)) continue;
      copy_.leave_out(*step);
      absent_parts_.push_back(step->label());
    }
    copy_.leave_out(
        "tests/tools CHANGELOG.md docs/worksheet/closing.md docs/guidelines.md docs/take_home.md");
    copy_.leave_out_unused_given();
    for (const Step* step : kit_.all()) {
      if (!syllabus.needs(*step)) continue;
      last = &description_of(*step);
      *last = Fields(Fields(*last, step->id).text_keeping("Ending", 0), step->id)
                  .text_keeping("After", 0);
      if (contains(tracks, step->track)) continue;
      if (!tracks.empty()) *last += "After: " + tracks.back() + '\n';
      tracks.push_back(step->track);
    }
    *last +=
        "Ending: That is the last step of this assignment. To hand it in: ./scopelings submit\n";
    for (const std::string& track : kit_.tracks()) {
      // The others' pages would call the work optional.
      if (track != kit_.main_track())
        std::erase_if(copy_.files, [&](const PackedFile& file) {
          return file.name == "docs/" + track + "/README.md";
        });
      if (contains(tracks, track)) continue;
      absent_parts_.push_back(lowercase(track));
      std::erase_if(copy_.files,
                    [&](const PackedFile& file) { return is_inside(file.name, "docs/" + track); });
    }
    main_track_ = tracks.front();
    for (const Step* step : syllabus.solved) {
      if (syllabus.needs(*step))
        copy_.find(kit_.shown(kit_.answer(*step)))->content = read_text(kit_.solution(*step));
    }
    copy_.leave_out("README.md");
    copy_.files.push_back({"README.md", assignment_readme(kit_, syllabus, with_solutions)});
    copy_.files.push_back({"syllabus.txt", text_of(syllabus)});
  }

  void hide_solutions() {
    // The kit's own tests hold right and wrong answers.
    copy_.leave_out("solutions mutants tests/tools tools/new_step");
    append(absent_parts_, {"mutants", "hunt"});
    for (const Step* step : kit_.all()) {
      if (copy_.find(kit_.shown(kit_.contract_tests(*step))) == nullptr) continue;
      copy_.leave_out("tests/given/" + step->id);
      for (const fs::path& tests :
           {kit_.own_tests(*step), kit_.starter_folder(*step) / step->test_file()}) {
        PackedFile* const file = copy_.find(kit_.shown(tests));
        if (file == nullptr || !contains(hunted_, step->id)) {
          copy_.leave_out(kit_.shown(tests));
          continue;
        }
        file->content = replace_all(file->content, "scopelings hunt " + step->label(),
                                    "scopelings check " + step->label() + " --tests");
      }
      // The third hint is nearly the code.
      description_of(*step) = Fields(description_of(*step), step->id).text_keeping("Hint", 2);
    }
    for (PackedFile& file : copy_.files) {
      if (file.name.extension() == ".md")
        file.content = without_folded_answers(as_text(file.content));
    }
  }

  void speak_only_of_what_is_left(bool has_solutions) {
    copy_.leave_out(
        "docs/instructor.md docs/assignments.md docs/grading.md docs/architecture.md "
        "docs/measurements.md docs/unit "
        "CHANGELOG.md");
    const Edition edition{
        has_solutions, false,
        copy_.find(fs::path("exercises") / Edition::app_step / "step.txt") != nullptr};
    for (PackedFile& file : copy_.files) {
      const auto is_absent = [&](const std::string& link) {
        return copy_.find(
                   (file.name.parent_path() / replace_all(link, "%20", " ")).lexically_normal()) ==
               nullptr;
      };
      // An assignment's README was written for just what is here.
      const bool is_own = file.name == "README.md" && copy_.find("syllabus.txt") != nullptr;
      if (file.name.extension() == ".md" && !is_inside(file.name, "tools") && !is_own)
        file.content =
            pruned(as_text(file.content), {edition.commands_lacking(), absent_parts_, is_absent});
      if (file.name == "CMakePresets.json") file.content = presets_left_in(file.content);
    }
  }

  void add_workflow() {
    const std::string workflow = read_text(kit_.root() / "tools/github/check.yml");
    copy_.files.push_back(
        {".github/workflows/check.yml", replace_all(workflow, "STEP_IDS", join(required_, " "))});
  }

  void write_to(const fs::path& folder) const {
    for (const PackedFile& file : copy_.files) {
      write_new(folder / file.name, file.content);
      if (!file.executable) continue;
      fs::permissions(folder / file.name,
                      fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                      fs::perm_options::add);
    }
    copy_.name_strays();
  }

 private:
  std::string& description_of(const Step& step) {
    std::string& text = copy_.find(kit_.shown(kit_.exercise_folder(step) / "step.txt"))->content;
    return text = as_text(text);
  }

  std::string presets_left_in(const std::string& text) const {
    Json presets = Json::parse(replace_all(text, kit_.main_track() + '"',
                                           replace_all(Json(main_track_).dump(), "\"", "") + '"'));
    for (const char* kind : {"configurePresets", "buildPresets", "testPresets"}) {
      Json kept = Json::array();
      for (const Json& preset : presets[kind]) {
        if (!contains(absent_parts_, preset.value("name", ""))) kept.push_back(preset);
      }
      presets[kind] = kept;
    }
    return to_text(presets);
  }

  const Kit& kit_;
  KitCopy copy_;
  Strings required_;  // The ids of the steps that are set, and of those whose hunts are.
  Strings hunted_;
  Strings absent_parts_;
  std::string main_track_ = kit_.main_track();
};

}  // namespace

int init_command(const Kit& kit, const fs::path& folder, bool with_solutions,
                 const Syllabus* syllabus) {
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder)))
    throw Error("{} is not an empty folder, so nothing was written", folder.string());
  Handout handout(kit);
  if (syllabus != nullptr) handout.keep_only(*syllabus, with_solutions);
  if (!with_solutions) handout.hide_solutions();
  if (syllabus != nullptr || !with_solutions) handout.speak_only_of_what_is_left(with_solutions);
  handout.add_workflow();
  handout.write_to(folder);
  fmt::print("Made a workspace in {}. To begin, go there and run ./scopelings\n", folder.string());
  if (syllabus != nullptr && with_solutions)
    fmt::print("It holds the solutions. --no-solutions leaves them out.\n");
  return all_passed;
}

}  // namespace scopelings
