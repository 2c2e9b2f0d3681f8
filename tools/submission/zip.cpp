#include "submission/zip.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <array>
#include <fstream>
#include <memory>

#include "base/error.hpp"
#include "base/text.hpp"

namespace scopelings {
namespace {

constexpr std::size_t largest_source = 1 << 20;
constexpr std::size_t largest_zip = 1 << 30;

using Archive = std::unique_ptr<archive, decltype(&archive_free)>;

bool is_clutter(const std::string& name) {
  const std::string path = '/' + lowercase(name) + '/';
  for (const char* part : {"/__macosx/", "/._", "/.ds_store/", "/.git/", "/cmakefiles/",
                           "/cache/staged/", "/cache/asan/", "/cache/tsan/"}) {
    if (contains(path, part)) return true;
  }
  return false;
}

Error damaged(const Archive& reader) {
  const char* const detail = archive_error_string(reader.get());
  return Error("it is corrupt, encrypted or not a zip file ({})",
               trim(detail != nullptr ? detail : "cut short"));
}

Archive open_zip(const fs::path& file) {
  Archive reader(archive_read_new(), archive_free);
  // By its index alone: read as a stream, a file that was cut short would pass for a smaller one.
  archive_read_support_format_zip_seekable(reader.get());
  if (archive_read_open_filename(reader.get(), file.c_str(), 1 << 16) != ARCHIVE_OK) {
    throw damaged(reader);
  }
  return reader;
}

// Null at the end. A warning is about a name's encoding, and the entry is still good.
archive_entry* next_entry(const Archive& reader) {
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(reader.get(), &entry);
  if (status < ARCHIVE_WARN) throw damaged(reader);
  return status == ARCHIVE_EOF ? nullptr : entry;
}

// From the headers alone, so that a refusal is quick.
void charge(const fs::path& file, Budget& budget) {
  const Archive reader = open_zip(file);
  while (archive_entry* const entry = next_entry(reader)) {
    const std::size_t most_bytes = budget.megabytes << 20;
    budget.bytes_used += std::min<std::size_t>(archive_entry_size(entry), most_bytes + 1);
    if (++budget.entries_used > budget.entries) {
      throw Error("it holds too many files: the limit is {}", budget.entries);
    }
    if (budget.bytes_used > most_bytes) {
      throw Error("it is too large when unpacked: the limit is {} MB", budget.megabytes);
    }
  }
}

void unpack(const Archive& reader, std::size_t declared_size, const fs::path& to) {
  std::ofstream file(to, std::ios::binary);
  std::array<char, 65536> buffer{};
  for (std::size_t total = 0;;) {
    const la_ssize_t size = archive_read_data(reader.get(), buffer.data(), buffer.size());
    if (size < 0 || (total += size) > declared_size) throw damaged(reader);
    if (size == 0) break;
    file.write(buffer.data(), size);
  }
  if (!file.flush()) throw Error("cannot write {}", to.string());
}

}  // namespace

std::size_t allowance_for(const std::string& name) {
  if (is_clutter(name)) return 0;
  return lowercase(name).ends_with(".zip") ? largest_zip : largest_source;
}

std::string size_refusal(std::size_t allowed) {
  return fmt::format("is too large: the limit is {} MB", allowed >> 20);
}

Entries unzip(const fs::path& archive, const fs::path& folder, Budget& budget) {
  charge(archive, budget);
  fs::create_directories(folder);
  const Archive reader = open_zip(archive);
  Entries entries;
  while (archive_entry* const header = next_entry(reader)) {
    const char* const name = archive_entry_pathname(header);
    if (name == nullptr) throw Error("it holds a file whose name cannot be read");
    Entry& entry = entries.emplace_back(Entry{replace_all(name, "\\", "/")});
    entry.time = archive_entry_mtime(header);
    if (entry.name.starts_with("./")) entry.name.erase(0, 2);
    const std::size_t allowed = allowance_for(entry.name);
    const auto size = static_cast<std::size_t>(archive_entry_size(header));
    if (archive_entry_filetype(header) == AE_IFDIR || allowed == 0) continue;
    if (archive_entry_filetype(header) != AE_IFREG) {
      entry.refusal = link_refusal;
    } else if (entry.name.starts_with('/') || contains(split(entry.name, '/'), "..")) {
      entry.refusal = "has a path that leaves the archive";
    } else if (size > allowed) {
      entry.refusal = size_refusal(allowed);
    } else {
      entry.file = folder / std::to_string(entries.size());
      unpack(reader, size, entry.file);
    }
  }
  return entries;
}

void write_zip(const fs::path& archive, const std::vector<PackedFile>& files) {
  const Archive writer(archive_write_new(), archive_free);
  const auto require = [&](bool succeeded) {
    if (!succeeded)
      throw Error("cannot write {}: {}", archive.string(), archive_error_string(writer.get()));
  };
  archive_write_set_format_zip(writer.get());
  require(archive_write_open_filename(writer.get(), archive.c_str()) == ARCHIVE_OK);
  for (const PackedFile& file : files) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> header(archive_entry_new(),
                                                                               archive_entry_free);
    archive_entry_set_pathname(header.get(), file.name.c_str());
    archive_entry_set_mode(header.get(), AE_IFREG | (file.executable ? 0755 : 0644));
    archive_entry_set_size(header.get(), static_cast<la_int64_t>(file.content.size()));
    require(archive_write_header(writer.get(), header.get()) == ARCHIVE_OK);
    require(archive_write_data(writer.get(), file.content.data(), file.content.size()) >= 0);
  }
  require(archive_write_close(writer.get()) == ARCHIVE_OK);
}

}  // namespace scopelings
