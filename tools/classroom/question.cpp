#include "classroom/question.hpp"

#include "classroom/generate.hpp"

namespace scopelings {
namespace {

// Each costs a build, and one that hangs a whole time limit.
constexpr std::size_t most_changes_a_step = 8;

// Shuffled by the student's name, so that neighbours with the same code get different questions.
std::vector<Mutant> changes_to(const std::string& code, const Student& student) {
  std::vector<Mutant> changes = mutations_of(code);
  const auto place = [&](const Mutant& change) { return digest(student.file_name + change.name); };
  std::sort(changes.begin(), changes.end(),
            [&](const Mutant& one, const Mutant& other) { return place(one) < place(other); });
  changes.resize(std::min(changes.size(), most_changes_a_step));
  return changes;
}

std::optional<Question> question_on(const Builder& builder, const Confinement& confinement,
                                    const Step& step, Work work, const Student& student) {
  const SubmissionRunner runner(builder, confinement, work);
  std::optional<std::string>& in_folder = work.at(step.id).content;
  const std::string code = *in_folder;
  // A failure shows nothing unless the code passes with the same earlier steps.
  for (const EarlierSteps earlier : {EarlierSteps::references, EarlierSteps::own}) {
    if (!runner.try_answer(step, earlier).passed()) continue;
    for (const Mutant& change : changes_to(code, student)) {
      in_folder = change.code;
      const Verdict verdict = runner.try_answer(step, earlier);
      if (fate_of(verdict) == Fate::caught)
        return Question{&step, code, change, *verdict.first_detection(), runner.shown_folder()};
    }
    break;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Question> question_for(const Builder& builder, const Confinement& confinement,
                                     const Syllabus& syllabus, const Grade& grade) {
  for (std::size_t index = syllabus.items.size(); index-- > 0;) {
    const Item& item = syllabus.items[index];
    if (item.hunting || !grade.marks[index].passed() ||
        grade.work_on(builder.kit(), item) == nullptr)
      continue;
    if (auto question =
            question_on(builder, confinement, *item.step, grade.latest[0]->work, grade.student))
      return question;
  }
  return std::nullopt;
}

}  // namespace scopelings
