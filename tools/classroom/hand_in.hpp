// One thing that somebody handed in, and what is known of when.
#pragma once

#include "classroom/lms_names.hpp"

namespace scopelings {

struct HandIn {
  std::string key{};  // Made from its label and its content, and from nothing else.
  Label label{};      // On Canvas, that of the file which feedback goes back under.
  std::optional<Label> groups_label{};  // If its name can be read that way too.
  // Where its source puts it in time: Canvas's highest attachment id; or the first and last times
  // at which it was downloaded from Moodle, or checked out by git. 0 if nothing says.
  long long first = 0;
  long long last = 0;
  // Each run with --latest begins an era, and what it brings is later than all of the eras before.
  int era = 0;
  bool begins_era = false;
};

}  // namespace scopelings
