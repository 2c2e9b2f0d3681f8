#include <memory>

#include "given/document.hpp"

namespace lifespan {

// The windows and the job may end in any order, and the last one frees the document.
void save_later(Loop& loop, const std::shared_ptr<Document>& document, const Chore& save) {
  loop.post([document, save] { save(*document); });
}

void check_later(Loop& loop, const std::shared_ptr<Document>& document, const Chore& check) {
  loop.post([watched = std::weak_ptr(document), check] {
    // An owner for the length of the call, since check() may close the last window.
    if (const std::shared_ptr<Document> held = watched.lock()) check(*held);
  });
}

// The document owns this callback, so a callback that owned the document would make a cycle.
void save_on_edit(Loop& loop, const std::shared_ptr<Document>& document, const Chore& save) {
  document->on_edit = [&loop, self = std::weak_ptr(document), save] {
    if (const std::shared_ptr<Document> edited = self.lock()) save_later(loop, edited, save);
  };
}

}  // namespace lifespan
