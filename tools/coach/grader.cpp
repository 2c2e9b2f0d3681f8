#include "coach/grader.hpp"

#include "judge/answers.hpp"

namespace scopelings {

BackgroundGrader::BackgroundGrader(const Builder& builder) : builder_(builder) {
  for (const Step* step : builder.kit().all()) standings_.push_back({step});
  contents_.resize(2 * standings_.size());
  warmed_.resize(standings_.size());
  for (std::size_t index = 0; index < standings_.size(); ++index) {
    for (const bool hunting : {false, true}) look_at({index, hunting});
  }
}

bool BackgroundGrader::look_at(Subject subject) {
  const Step& step = *standings_[subject.index].step;
  const std::string content = read_if_there(builder_.kit().exercise_folder(step) /
                                            (subject.hunting ? step.test_file() : step.file));
  std::string& known = contents_[2 * subject.index + (subject.hunting ? 1 : 0)];
  if (content == known) return false;
  known = content;
  forget(subject);
  for (std::size_t index = 0; index < standings_.size() && !subject.hunting; ++index) {
    if (standings_[index].step->builds_on(step)) forget({index, false});
  }
  return true;
}

void BackgroundGrader::forget(Subject subject) {
  if (subject == job_subject_ && !job_is_warm_up_) abandon();
  Standing& standing = standings_[subject.index];
  subject.hunting ? standing.hunt.reset() : standing.answer.reset();
}

bool BackgroundGrader::is_known(Subject subject) const {
  const Standing& standing = standings_[subject.index];
  return subject.hunting ? standing.hunt.has_value() : standing.answer.has_value();
}

bool BackgroundGrader::advance(Subject first) {
  // A warm-up of the same step is left to finish: it builds just what the check would need.
  if (!is_known(first) && job_subject_ != first) abandon();
  if (busy() && job_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;

  const bool has_news = busy() && !job_is_warm_up_;
  if (busy()) {
    Standing found = job_.get();
    Standing& standing = standings_[job_subject_.index];
    if (found.answer) standing.answer = std::move(found.answer);
    if (found.hunt) standing.hunt = std::move(found.hunt);
  }
  if (!is_known(first)) start(first);
  for (std::size_t index = 0; index < standings_.size(); ++index) {
    for (const bool hunting : {false, true}) {
      if (!busy() && !is_known({index, hunting})) start({index, hunting});
    }
  }
  if (!busy() && !first.hunting && !warmed_[first.index]) start(first);
  return has_news;
}

void BackgroundGrader::start(Subject subject) {
  job_subject_ = subject;
  job_is_warm_up_ = is_known(subject);
  if (job_is_warm_up_) warmed_[subject.index] = true;
  job_ = std::async(std::launch::async, [this, step = standings_[subject.index].step,
                                         hunting = subject.hunting, warm_up = job_is_warm_up_] {
    Standing found{step};
    if (warm_up) {
      build(builder_, learner_trial(builder_.kit(), *step), Sanitizer::address);
    } else if (hunting) {
      found.hunt = hunt_if_started(builder_, *step);
    } else {
      found.answer = check_answer(builder_, *step);
    }
    return found;
  });
}

void BackgroundGrader::abandon() {
  if (!busy()) return;
  work_abandoned = true;
  job_.wait();
  job_ = {};
  work_abandoned = false;
}

}  // namespace scopelings
