// Zip files, through libarchive. An entry's name is never used as a path, so none can escape.
#pragma once

#include "base/files.hpp"

namespace scopelings {

// A file of a submission: in a folder, or taken out of an archive.
struct Entry {
  std::string name;       // Its path as submitted, with / between folders.
  fs::path file{};        // Where its content is. Empty if it was not wanted, or was refused.
  std::string refusal{};  // Why it was not taken.
  long long time = 0;     // As its archive gives it.
};
using Entries = std::vector<Entry>;

// How many bytes an entry of this name may hold. 0 if it is not wanted.
std::size_t allowance_for(const std::string& name);

inline constexpr const char* link_refusal = "is a link, and links are not followed";
std::string size_refusal(std::size_t allowed);

// What is left for one class, or one student, to unpack.
struct Budget {
  std::size_t entries;
  std::size_t megabytes;
  std::size_t entries_used = 0;
  std::size_t bytes_used = 0;

  bool is_spent() const { return entries_used > entries || bytes_used > megabytes << 20; }
};

// Lists every file, and unpacks the wanted ones into `folder`, under numbers. Throws an Error if
// the archive is damaged or over budget.
Entries unzip(const fs::path& archive, const fs::path& folder, Budget& budget);

struct PackedFile {
  fs::path name;
  std::string content;
  bool executable = false;
};

void write_zip(const fs::path& archive, const std::vector<PackedFile>& files);

}  // namespace scopelings
