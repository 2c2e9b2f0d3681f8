#include "kit/reset.hpp"

namespace scopelings {
namespace {

Reset restore(const fs::path& file, const fs::path& pristine) {
  const std::string content = read_bytes(pristine);
  if (fs::exists(file) && read_bytes(file) == content) return {file, true};
  Reset reset{file, false, fs::exists(file) ? back_up(file) : fs::path()};
  write_atomically(file, content);
  return reset;
}

}  // namespace

Reset reset_file(const Kit& kit, const Step& step, const std::string& file) {
  return restore(kit.exercise_folder(step) / file, kit.starter_folder(step) / file);
}

std::vector<Reset> reset_given(const Kit& kit) {
  std::vector<Reset> resets;
  for (const fs::path& file : kit.edited_given()) {
    resets.push_back(
        restore(file, kit.pristine_given_folder() / file.lexically_relative(kit.given_folder())));
  }
  return resets;
}

}  // namespace scopelings
