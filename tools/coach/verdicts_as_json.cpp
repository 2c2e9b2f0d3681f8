#include "coach/verdicts_as_json.hpp"

#include <fmt/format.h>

#include "present/render.hpp"

namespace scopelings {
namespace {

// printable() leaves only UTF-8, and no control character but these two.
std::string json_string(const std::string& text) {
  const std::string escaped = replace_all(replace_all(printable(text), "\\", "\\\\"), "\"", "\\\"");
  return '"' + replace_all(replace_all(escaped, "\n", "\\n"), "\t", "\\t") + '"';
}

std::string string_or_null(const std::string& text) {
  return text.empty() ? "null" : json_string(text);
}

std::string step_as_json(const Kit& kit, const Review& review) {
  const Verdict& verdict = review.verdict;
  const Step* const earlier = review.diagnosis.blocked_by;
  const Check* const failure = verdict.first_failure();
  Strings checks;
  for (const Check& check : verdict.checks) {
    checks.push_back(fmt::format("\n        {{\"name\": {}, \"verdict\": \"{}\"}}",
                                 json_string(check.name),
                                 check.ran ? name_of(check.status) : "not_run"));
  }
  return fmt::format(
      R"(
    {{
      "blocked_by": {},
      "checks": [{}],
      "clause": {},
      "explanation": {},
      "file": {},
      "id": {},
      "looks_like": {},
      "verdict": "{}"
    }})",
      string_or_null(earlier != nullptr ? earlier->id : ""), join(checks, ","),
      string_or_null(failure != nullptr && earlier == nullptr ? failure->clause : ""),
      json_string(render_review(kit, review, {})),
      json_string(kit.shown(kit.answer(*verdict.step))), json_string(verdict.step->id),
      string_or_null(looks_like(review)), name_of(verdict.status));
}

}  // namespace

std::string verdicts_as_json(const Kit& kit, const std::vector<Review>& reviews) {
  Strings steps;
  for (const Review& review : reviews) steps.push_back(step_as_json(kit, review));
  return "{\n  \"steps\": [" + join(steps, ",") + "\n  ]\n}\n";
}

}  // namespace scopelings
