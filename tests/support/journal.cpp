#include "support/journal.hpp"

#include <condition_variable>
#include <mutex>

#include "support/events.hpp"
#include "support/unhooked.hpp"

namespace support {

struct Journal::Entries {
  std::mutex mutex;
  std::condition_variable grown;
  Names list;
  std::string text = "[]";  // Kept up, as a sweep asks for it at each row.
};

Journal::Journal() : entries_(std::make_unique<Entries>()) {}

Journal::~Journal() = default;

void Journal::add(const std::string& entry) {
  const Unhooked unhooked;
  tell(Happening::call_back, entry);
  append(entry);
}

void Journal::add_start(const std::string& name) {
  const Unhooked unhooked;
  tell(Happening::acquire, name, Thing::named);
  append("start " + name);
}

void Journal::add_stop(const std::string& name) {
  const Unhooked unhooked;
  tell(Happening::release, name, Thing::named);
  append("stop " + name);
}

void Journal::append(const std::string& entry) {
  const std::lock_guard lock(entries_->mutex);
  entries_->text.pop_back();
  entries_->text.append(entries_->list.empty() ? "" : ", ").append(entry) += ']';
  entries_->list.push_back(entry);
  entries_->grown.notify_all();
}

void Journal::clear() {
  const Unhooked unhooked;
  const std::lock_guard lock(entries_->mutex);
  entries_->list.clear();
  entries_->text = "[]";
}

void Journal::wait_for(std::size_t count) const {
  const Unhooked unhooked;
  std::unique_lock lock(entries_->mutex);
  entries_->grown.wait(lock, [&] { return entries_->list.size() >= count; });
}

std::string Journal::text() const {
  const Unhooked unhooked;
  const std::lock_guard lock(entries_->mutex);
  return entries_->text;
}

Snapshot Journal::snapshot(const std::string& word) const {
  const Unhooked unhooked;
  return {word, entries()};
}

Names Journal::entries() const {
  const Unhooked unhooked;
  const std::lock_guard lock(entries_->mutex);
  return entries_->list;
}

std::function<void()> Journal::adder(const std::string& entry) {
  return [this, entry] { add(entry); };
}

Callable<Snapshot()> Journal::state() const {
  return [this] { return snapshot(); };
}

}  // namespace support
