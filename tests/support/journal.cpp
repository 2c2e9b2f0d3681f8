#include "support/journal.hpp"

#include <condition_variable>
#include <mutex>

#include "support/events.hpp"
#include "support/unhooked.hpp"

namespace support {

struct Journal::Entries {
  std::mutex mutex;
  std::condition_variable grown;
  std::string list;
  std::size_t count = 0;
};

Journal::Journal() : entries_(std::make_unique<Entries>()) {}

Journal::~Journal() = default;

void Journal::add(const std::string& entry) {
  const Unhooked unhooked;
  tell(Happening::call_back, entry);
  const std::lock_guard lock(entries_->mutex);
  entries_->list += entries_->list.empty() ? entry : ", " + entry;
  ++entries_->count;
  entries_->grown.notify_all();
}

void Journal::clear() {
  const Unhooked unhooked;
  const std::lock_guard lock(entries_->mutex);
  entries_->list.clear();
  entries_->count = 0;
}

void Journal::wait_for(std::size_t count) const {
  const Unhooked unhooked;
  std::unique_lock lock(entries_->mutex);
  entries_->grown.wait(lock, [&] { return entries_->count >= count; });
}

std::string Journal::text() const {
  const Unhooked unhooked;
  const std::lock_guard lock(entries_->mutex);
  return '[' + entries_->list + ']';
}

std::function<void()> Journal::adder(const std::string& entry) {
  return [this, entry] { add(entry); };
}

std::function<std::string()> Journal::state() const {
  return [this] { return text(); };
}

}  // namespace support
