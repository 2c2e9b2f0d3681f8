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
  const Desk desk(builder, confinement, work);
  std::optional<std::string>& on_desk = work.at(step.id).content;
  const std::string code = *on_desk;
  // A failure shows nothing unless the code passes in the same company.
  for (const Company company : {Company::references, Company::own_steps}) {
    if (!desk.try_answer(step, company).passed()) continue;
    for (const Mutant& change : changes_to(code, student)) {
      on_desk = change.code;
      const Verdict verdict = desk.try_answer(step, company);
      if (fate_of(verdict) == Fate::caught)
        return Question{&step, code, change, *verdict.first_detection(), desk.shown_folder()};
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
