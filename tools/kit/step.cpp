#include "kit/step.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/fields.hpp"

namespace scopelings {
namespace {

std::string leading_letters(const std::string& text) {
  return text.substr(0, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
}

}  // namespace

std::string as_label(std::string_view typed) {
  const std::string series = leading_letters(lowercase(std::string(typed)));
  const int number = number_in(typed.substr(series.size()));
  return number < 1 ? "" : series + std::to_string(number);
}

Step read_step(const fs::path& file, const std::string& source) {
  const Fields fields(read_text(file), source);
  Step step;
  step.id = file.parent_path().filename();
  const std::string label = as_label(step.id.substr(0, step.id.find('_')));
  if (label.empty()) {
    throw Error("{}: a step's folder is named like 03_idempotent_stop or own1_descriptor", source);
  }
  step.series = leading_letters(label);
  step.number = number_in(label.substr(step.series.size()));
  step.title = fields.required("Title");
  step.track = fields.required("Track");
  step.after = fields.optional("After");
  step.file = fields.required("File");
  step.report = fields.optional("Report");
  step.why = fields.required("Why");
  step.debrief = fields.required("Debrief");
  step.ending = fields.optional("Ending");
  step.traced_check = fields.optional("Trace");
  step.hints = fields.all("Hint");
  step.given = words_of(fields.optional("Given"));
  step.threaded = lowercase(fields.optional("Threads")) == "yes";
  step.checks_may_overlap = lowercase(fields.optional("Parallel")) == "yes";
  step.needs = words_of(lowercase(replace_all(fields.optional("Needs"), ",", " ")));
  step.linked_last = fields.optional("Linked-last");
  step.has_exceptions = lowercase(fields.optional("Exceptions")) != "no";
  step.shows_raw_report = lowercase(fields.optional("Sanitizer-report")) == "raw";
  if (!step.linked_last.empty() && !contains(step.given, step.linked_last))
    throw Error("{}: \"Linked-last:\" must name one of the files in \"Given:\"", source);
  for (const std::string& word : words_of(fields.optional("Uses"))) {
    step.uses.push_back(as_label(word).empty() ? word : as_label(word));
  }
  if (contains(step.track, "/") || step.track.starts_with('.')) {
    throw Error("{}: a track names a folder in docs/, so it has no / and no leading dot", source);
  }
  return step;
}

}  // namespace scopelings
