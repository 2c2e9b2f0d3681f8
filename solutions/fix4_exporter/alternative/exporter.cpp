// Another right answer: streams, one guard for both names, and all rows converted before any is
// written.
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <string>

#include "given/exporter.hpp"

namespace lifespan {
namespace {

class Claim {
 public:
  explicit Claim(const std::string& target)
      : lock_(target + ".lock"),
        part_(target + ".part"),
        descriptor_(::open(lock_.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666)),
        error_(descriptor_ < 0 ? errno : 0) {}
  ~Claim() {
    if (descriptor_ < 0) return;
    ::unlink(part_.c_str());
    ::unlink(lock_.c_str());
    ::close(descriptor_);
  }
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;

  int error() const { return error_; }
  const std::string& part() const { return part_; }

 private:
  std::string lock_;
  std::string part_;
  int descriptor_;
  int error_;
};

}  // namespace

Outcome export_rows(const std::string& source, const std::string& target, const Convert& convert) {
  const Claim claim(target);
  if (claim.error() != 0) return claim.error() == EEXIST ? Outcome::busy : Outcome::cannot_write;

  std::ifstream in(source);
  std::string text;
  for (std::string row; std::getline(in, row);) text.append(convert(row)).push_back('\n');
  if (!in.is_open() || in.bad()) return Outcome::cannot_read;

  std::ofstream out(claim.part());
  out << text;
  out.close();
  return out && std::rename(claim.part().c_str(), target.c_str()) == 0 ? Outcome::done
                                                                       : Outcome::cannot_write;
}

}  // namespace lifespan
