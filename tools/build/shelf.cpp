#include "build/shelf.hpp"

#include "base/text.hpp"
#include "system/file_lock.hpp"

namespace scopelings {
namespace {

fs::path hold_file(const fs::path& product) { return product.parent_path() / "hold"; }

bool delete_unless_held(const fs::path& product) {
  const Descriptor hold = open_to_write(hold_file(product));
  if (!lock_if_free(hold)) return false;
  fs::remove(product);
  return true;
}

}  // namespace

Hold::Hold(const fs::path& product) : descriptor_(open_to_write(hold_file(product))) {
  lock_shared(descriptor_);
}

void Shelf::keep_latest(const std::string& newest) const {
  const fs::path folder = list_.parent_path();
  const FileLock lock(list_.native() + ".lock");
  const std::string before = read_sealed(list_);
  Strings names = split(before, '\n');
  std::erase(names, newest);
  if (!newest.empty()) names.insert(names.begin(), newest);

  std::string kept;
  std::size_t bytes = 0;
  for (const std::string& name : names) {
    std::error_code is_gone;
    const std::size_t size = fs::file_size(folder / name, is_gone);
    if (is_gone) continue;
    const bool fits = (bytes + size) >> 20 < megabytes_;
    if (!fits && delete_unless_held(folder / name)) continue;
    bytes += size;
    kept += name + '\n';
  }
  if (kept != before) write_sealed(list_, kept);
}

}  // namespace scopelings
