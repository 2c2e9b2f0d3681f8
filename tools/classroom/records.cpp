#include "classroom/records.hpp"

#include "base/error.hpp"
#include "base/json.hpp"

namespace scopelings {
namespace {

constexpr int marks_version = 1;

}  // namespace

Marks load_marks(const fs::path& file) {
  try {
    const Json stored = Json::parse(read_if_there(file));
    if (stored.at("version").get<int>() > marks_version) {
      throw Error("{} was written by a newer scopelings. Choose another --out.", file.string());
    }
    Marks marks;
    for (const auto& [name, mark] : stored.at("marks").items()) {
      marks[name] = {mark.at("verdict"), mark.at("feedback"), mark.at("looks_like"),
                     mark.at("basis")};
    }
    return marks;
  } catch (const Json::exception&) {
    return {};
  }
}

void store_marks(const fs::path& file, const Marks& marks) {
  Json stored{{"version", marks_version}, {"marks", Json::object()}};
  for (const auto& [name, mark] : marks) {
    stored["marks"][name] = {{"verdict", mark.verdict},
                             {"feedback", mark.feedback},
                             {"looks_like", mark.looks_like},
                             {"basis", mark.basis}};
  }
  write_if_changed(file, to_text(stored));
}

}  // namespace scopelings
