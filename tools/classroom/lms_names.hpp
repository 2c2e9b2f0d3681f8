// Reads the names that Canvas and Moodle give the files of a bulk download.
#pragma once

#include <set>

#include "classroom/grade.hpp"

namespace scopelings {

struct Label {
  Student student;
  std::string file{};  // The name that the student gave it, where the label is a prefix.
};

class LmsNames {
 public:
  // One name can be read two ways, and the rest of the download settles which.
  explicit LmsNames(const Strings& names);

  std::optional<Label> label_of(const std::string& name, bool is_file) const;

 private:
  bool is_of_group(const Strings& parts) const;

  std::map<std::string, std::set<std::string>> next_numbers_;  // After each start of a name.
  double an_attachment_ = 0;  // The id of one whose name is in no doubt.
};

}  // namespace scopelings
