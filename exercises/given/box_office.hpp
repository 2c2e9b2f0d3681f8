// The box office of repair fix5. docs/repairs/fix5_box_office.md has its contract.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>

namespace lifespan {

using Notice = std::function<void()>;

class BoxOffice {
 public:
  BoxOffice() = default;
  virtual ~BoxOffice() = default;
  BoxOffice(const BoxOffice&) = delete;
  BoxOffice& operator=(const BoxOffice&) = delete;

  virtual bool book(std::size_t seat, const std::string& name) = 0;
  virtual bool cancel(std::size_t seat) = 0;
  virtual bool change(std::size_t from, std::size_t to) = 0;
  virtual void when_free(std::size_t seat, Notice notice) = 0;
  virtual std::string holder(std::size_t seat) const = 0;
};

// The seats are numbered from 0, and all are free.
std::unique_ptr<BoxOffice> make_box_office(std::size_t seats);

}  // namespace lifespan
