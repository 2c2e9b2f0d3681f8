// Repair fix4: the nightly export. docs/repairs/fix4_exporter.md says what it must do.
#include "given/exporter.hpp"

#include <cerrno>
#include <cstdio>
#include <string>

namespace lifespan {
namespace {

// False at the end of the file, or if it cannot be read.
bool read_row(std::FILE* file, std::string& row) {
  row.clear();
  for (int c = std::getc(file); c != EOF; c = std::getc(file)) {
    if (c == '\n') return true;
    row += static_cast<char>(c);
  }
  return !row.empty();
}

}  // namespace

Outcome export_rows(const std::string& source, const std::string& target, const Convert& convert) {
  const std::string lock_path = target + ".lock";
  const std::string part_path = target + ".part";
  Outcome outcome = Outcome::cannot_write;
  std::FILE* lock = nullptr;
  std::FILE* in = nullptr;
  std::FILE* out = nullptr;
  std::string row;

  lock = std::fopen(lock_path.c_str(), "wx");  // With x, it fails if the file exists.
  if (lock == nullptr) return errno == EEXIST ? Outcome::busy : Outcome::cannot_write;
  std::fclose(lock);

  in = std::fopen(source.c_str(), "r");
  if (in == nullptr) {
    outcome = Outcome::cannot_read;
    goto unlock;
  }

  out = std::fopen(part_path.c_str(), "w");
  if (out == nullptr) goto close_in;

  while (read_row(in, row)) {
    row = convert(row) + '\n';
    if (std::fwrite(row.data(), 1, row.size(), out) != row.size()) goto close_out;
  }
  if (std::ferror(in) != 0) {
    outcome = Outcome::cannot_read;
    goto close_out;
  }

  if (std::fclose(out) != 0) goto remove_part;
  if (std::rename(part_path.c_str(), target.c_str()) != 0) goto remove_part;
  outcome = Outcome::done;
  goto close_in;

close_out:
  std::fclose(out);
remove_part:
  std::remove(part_path.c_str());
close_in:
  std::fclose(in);
unlock:
  std::remove(lock_path.c_str());
  return outcome;
}

}  // namespace lifespan
