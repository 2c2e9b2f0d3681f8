// Turns one student's work into marks. Private tests aside, work that passes `check` earns its
// points or goes to review.
#pragma once

#include "analysis/answers.hpp"
#include "classroom/baseline.hpp"

namespace scopelings {

// How a mark is put into words.
struct Wording {
  std::function<std::string(const Review&)> on_answer;
  std::function<std::string(const Review&)> looks_like;
  std::function<std::string(const Hunt&)> on_hunt;
  std::function<std::string(std::size_t failed, std::size_t total)> on_private;
};

class Examiner {
 public:
  Examiner(const Builder& builder, const Confinement& confinement, const Syllabus& syllabus,
           Wording wording);

  // One of these comes first. This throws an Error unless the solutions themselves pass.
  void prepare();
  // Also builds what only some submissions need, and keeps what was proved.
  void prepare_image();
  void resume_image();

  // Changes with the step's tests and the rules for its points, but not with a new scopelings.
  const std::string& standard_of(const Step& step) const { return standards_.at(&step); }

  // Reuses those of `earlier` whose basis still holds. `marked` sees the marks after each new one.
  std::vector<Mark> grade(const Work& work, const Marks& earlier,
                          const std::function<void(const std::vector<Mark>&)>& marked) const;

 private:
  struct Attempt;
  std::string basis_of(const Item& item, const SubmittedFile& file, const Desk& desk) const;
  Attempt try_answer(const Step& step, const Desk& desk) const;
  Mark mark_answer(const Item& item, const Attempt& attempt, const Desk& desk) const;
  Mark mark_hunt(const Step& step, const SubmittedFile& file, const Desk& desk) const;
  void prove_hunt(const Step& step) const;
  void require_verified(const Verdict& verdict) const;

  const Builder& builder_;
  const Confinement& confinement_;
  const Syllabus& syllabus_;
  Wording wording_;
  std::map<const Step*, std::string> fingerprints_;
  std::map<const Step*, std::string> standards_;
  std::map<const Step*, Baseline> baselines_;
};

}  // namespace scopelings
