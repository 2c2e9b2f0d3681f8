// Reads the names that Canvas and Moodle give the files of a bulk download.
#pragma once

#include <optional>

#include "base/text.hpp"

namespace scopelings {

enum class Lms { none, canvas, moodle };

// What a file's or a folder's name says of who handed it in.
struct Label {
  Lms lms = Lms::none;
  std::string name{};
  std::string id{};
  bool late = false;
  std::string file{};        // The name that the student gave it, where the label is a prefix.
  long long attachment = 0;  // Canvas's id for that file. A later upload has a higher one.

  bool is_anonymous() const { return lms == Lms::canvas && id.starts_with("anon_"); }
};

std::optional<Label> lms_label(const std::string& name, bool is_file);

// pair_101_4711_900_start.cpp is user 101's 900_start.cpp, or the group Pair_101's start.cpp. This
// gives the second reading, if the first has one.
std::optional<Label> as_groups(const Label& label);

}  // namespace scopelings
