// Grades one submission. Each step is built with the reference for all the others, so one
// mistake costs one step.
#pragma once

#include "analysis/answers.hpp"
#include "analysis/hunt.hpp"
#include "classroom/grade.hpp"
#include "classroom/submission.hpp"

namespace scopelings {

struct Syllabus {
  bool hunts = false;
  bool production = false;  // Every step that has a plain number.
  Strings tracks{};         // In place of the main one.
};

using Marks = std::map<std::string, Mark>;  // By the item's name.

// How a mark is put into words.
struct Wording {
  std::function<std::string(const Review&)> on_answer;
  std::function<std::string(const Review&)> looks_like;
  std::function<std::string(const Hunt&)> on_hunt;
};

class Examiner {
 public:
  Examiner(const Builder& builder, const Confinement& confinement, const Syllabus& syllabus,
           Wording wording);

  const std::vector<Item>& items() const { return items_; }

  // Builds what all submissions share. Throws an Error unless the solutions themselves pass.
  void prepare() const;
  // Also builds what only some submissions need, for an image whose containers keep nothing.
  void prepare_thoroughly() const;

  // Reuses those of `earlier` whose basis still holds. `marked` sees the grade after each mark.
  Grade grade(const Submission& submission, const Marks& earlier,
              const std::function<void(const Grade&)>& marked) const;

 private:
  struct Desk;
  Mark mark(const Item& item, const Desk& desk, const Marks& earlier) const;
  Mark mark_answer(const Step& step, const Desk& desk) const;
  void require_verified(const Verdict& verdict) const;
  Mark mark_hunt(const Step& step, const Desk& desk) const;

  const Builder& builder_;
  const Confinement& confinement_;
  Wording wording_;
  std::vector<Item> items_;
  std::map<const Step*, std::string> fingerprints_;
};

}  // namespace scopelings
