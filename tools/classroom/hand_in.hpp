// One thing that somebody handed in, and what is known of when.
#pragma once

#include "submission/lms_names.hpp"

namespace scopelings {

struct HandIn {
  std::string key{};  // Made from its label and its content, and from nothing else.
  Label label{};      // On Canvas, that of the file which feedback goes back under.
  std::optional<Label> groups_label{};  // If its name can be read that way too.
  // Where its source puts it in time: Canvas's highest attachment id; or the first and last times
  // at which it was downloaded from Moodle, or checked out by git. 0 if nothing says.
  long long first = 0;
  long long last = 0;
  // Runs with --latest are numbered. These are the last one before it came, and the last that
  // brought it, or 0.
  int came_after = 0;
  int declared_in = 0;
};

}  // namespace scopelings
