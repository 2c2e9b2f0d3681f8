// Step own7: sharing. Read docs/ownership/own7_sharing.md first.
//
// Document, Loop and Chore are in given/document.hpp.
//   - save_later() posts one job, which calls save on that same document. The job keeps the
//     document alive.
//   - check_later() posts one job, which calls check on that same document if it is still alive,
//     and otherwise does nothing.
//   - save_on_edit() replaces the document's on_edit, so that each later edit does what
//     save_later() does.
//   - Once a chore has begun, its document lives until the chore ends. If a chore throws, that same
//     exception comes out of the job.
//   - Nothing else keeps a document alive: not a waiting check, not on_edit, and not a job that has
//     run or been dropped.
//   - The caller's pointer and chore may be changed or destroyed as soon as the call returns.
// The pointer is never null, the chore is never empty, and the loop outlives every edit.
#include <memory>

#include "given/document.hpp"

namespace lifespan {

void save_later(Loop& loop, const std::shared_ptr<Document>& document, const Chore& save) {
  // TODO: post a job. It must not lose the user's work, even if every window has closed.
}

void check_later(Loop& loop, const std::shared_ptr<Document>& document, const Chore& check) {
  // TODO: post a job. Nobody wants the spelling of a closed document checked.
}

void save_on_edit(Loop& loop, const std::shared_ptr<Document>& document, const Chore& save) {
  // TODO: set document->on_edit.
}

}  // namespace lifespan
