#include <memory>

#include "given/document.hpp"

namespace lifespan {
namespace {

// What a lambda is, written out: the members are its captures.
struct DocumentJob {
  void operator()() const {
    if (target.expired()) return;
    const std::shared_ptr<Document> held(target);
    chore(*held);
  }

  std::weak_ptr<Document> target;
  Chore chore;
  std::shared_ptr<Document> keep_alive;  // Null for a job that can be skipped.
};

}  // namespace

void save_later(Loop& loop, const std::shared_ptr<Document>& document, const Chore& save) {
  loop.post(DocumentJob{document, save, document});
}

void check_later(Loop& loop, const std::shared_ptr<Document>& document, const Chore& check) {
  loop.post(DocumentJob{document, check, nullptr});
}

void save_on_edit(Loop& loop, const std::shared_ptr<Document>& document, const Chore& save) {
  const std::weak_ptr<Document> target = document;
  document->on_edit = [queue = &loop, target, save] {
    queue->post(DocumentJob{target, save, target.lock()});
  };
}

}  // namespace lifespan
