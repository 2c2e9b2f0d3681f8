// Repair fix5: the box office. docs/repairs/fix5_box_office.md says what it must do.
#include "given/box_office.hpp"

#include <cstddef>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

namespace lifespan {
namespace {

struct Seat {
  std::string holder;  // Empty if it is free.
  std::vector<Notice> waiting;
};

void send(const std::vector<Notice>& notices) {
  for (const Notice& notice : notices) notice();
}

class Office final : public BoxOffice {
 public:
  explicit Office(std::size_t seats) : seats_(seats) {}

  bool book(std::size_t number, const std::string& name) override {
    const std::lock_guard lock(mutex_);
    Seat& seat = seats_.at(number);
    if (!seat.holder.empty()) return false;
    seat.holder = name;
    return true;
  }

  bool cancel(std::size_t number) override {
    const std::lock_guard lock(mutex_);
    Seat& seat = seats_.at(number);
    if (seat.holder.empty()) return false;
    seat.holder.clear();
    send(std::exchange(seat.waiting, {}));
    return true;
  }

  bool change(std::size_t from, std::size_t to) override {
    const std::lock_guard lock(mutex_);
    Seat& seat = seats_.at(from);
    Seat& wanted = seats_.at(to);
    if (seat.holder.empty() || !wanted.holder.empty()) return false;
    wanted.holder.swap(seat.holder);
    send(std::exchange(seat.waiting, {}));
    return true;
  }

  void when_free(std::size_t number, Notice notice) override {
    const std::lock_guard lock(mutex_);
    Seat& seat = seats_.at(number);
    if (seat.holder.empty()) {
      notice();
    } else {
      seat.waiting.push_back(std::move(notice));
    }
  }

  std::string holder(std::size_t number) const override {
    const std::lock_guard lock(mutex_);
    return seats_.at(number).holder;
  }

 private:
  mutable std::mutex mutex_;
  std::vector<Seat> seats_;
};

}  // namespace

std::unique_ptr<BoxOffice> make_box_office(std::size_t seats) {
  return std::make_unique<Office>(seats);
}

}  // namespace lifespan
