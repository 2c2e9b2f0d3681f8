// Step own7. You write what is only declared here, in exercises/own7_sharing/share_document.cpp.
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <utility>

namespace lifespan {

// A text in an editor. Each window that shows it holds a shared_ptr to it.
struct Document {
  void edit(std::string new_text) {
    text = std::move(new_text);
    if (on_edit) on_edit();
  }

  std::string text;
  std::function<void()> on_edit;
};

// Jobs that wait their turn, on one thread.
class Loop {
 public:
  void post(std::function<void()> job) { jobs_.push_back(std::move(job)); }
  std::size_t waiting() const { return jobs_.size(); }

  // Runs the oldest job, if there is one, and then destroys it.
  void run_one() {
    if (jobs_.empty()) return;
    const std::function<void()> job = std::move(jobs_.front());
    jobs_.pop_front();
    job();
  }

  // Destroys the jobs without running them.
  void drop_all() { jobs_.clear(); }

 private:
  std::deque<std::function<void()>> jobs_;
};

// Something to do with a document, such as saving it or checking its spelling.
using Chore = std::function<void(Document&)>;

void save_later(Loop& loop, const std::shared_ptr<Document>& document, const Chore& save);
void check_later(Loop& loop, const std::shared_ptr<Document>& document, const Chore& check);
void save_on_edit(Loop& loop, const std::shared_ptr<Document>& document, const Chore& save);

}  // namespace lifespan
