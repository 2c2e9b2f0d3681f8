// Another right answer: one helper runs each change under the lock, and then whatever fell due.
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "given/box_office.hpp"

namespace lifespan {
namespace {

class Desk final : public BoxOffice {
  template <class Change>
  bool update(Change change) {
    std::list<Notice> due;
    std::unique_lock lock(mutex_);
    const bool changed = change();
    for (std::size_t seat = 0; seat < names_.size(); ++seat) {
      if (names_[seat].empty()) due.splice(due.end(), waiting_[seat]);
    }
    lock.unlock();
    for (const Notice& notice : due) notice();
    return changed;
  }

 public:
  explicit Desk(std::size_t seats) : names_(seats), waiting_(seats) {}

  bool book(std::size_t seat, const std::string& name) override {
    return update([&] {
      const bool is_free = names_.at(seat).empty();
      if (is_free) names_[seat] = name;
      return is_free;
    });
  }

  bool cancel(std::size_t seat) override {
    return update([&] { return !std::exchange(names_.at(seat), "").empty(); });
  }

  bool change(std::size_t from, std::size_t to) override {
    return update([&] {
      const bool is_booked = !names_.at(from).empty();
      if (!names_.at(to).empty() || !is_booked) return false;
      names_[to] = std::exchange(names_[from], "");
      return true;
    });
  }

  void when_free(std::size_t seat, Notice notice) override {
    update([&] {
      waiting_.at(seat).push_back(std::move(notice));
      return true;
    });
  }

  std::string holder(std::size_t seat) const override {
    const std::scoped_lock lock(mutex_);
    return names_.at(seat);
  }

 private:
  mutable std::mutex mutex_;
  std::vector<std::string> names_;
  std::vector<std::list<Notice>> waiting_;
};

}  // namespace

std::unique_ptr<BoxOffice> make_box_office(std::size_t seats) {
  return std::make_unique<Desk>(seats);
}

}  // namespace lifespan
