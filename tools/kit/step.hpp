#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

namespace scopelings {

// exercises/ID/step.txt. The instructor's page describes each field.
struct Step {
  std::string id;      // 03_idempotent_stop, or own1_descriptor
  std::string series;  // The letters that the id starts with, if any.
  int number = 0;
  std::string title;
  std::string track;
  std::string after;   // The track that this one follows.
  std::string file;    // stop.cpp
  std::string report;  // Having one makes it a repair: its starter is a program with a bug.
  std::string why;
  std::string debrief;
  std::string ending;        // Of the track, if this is its last step.
  std::string traced_check;  // The most telling one, for an answer that passes.
  Strings hints;
  Strings uses;  // Labels. In a Kit, it also holds whatever those steps use.
  Strings given;
  bool threaded = false;
  bool checks_may_overlap = false;
  Strings needs;            // What a system may lack, such as a library.
  std::string linked_last;  // One of `given`.
  bool has_exceptions = true;
  bool shows_raw_report = false;

  std::string label() const { return series + std::to_string(number); }  // 3, or own1
  bool is_header() const { return file.ends_with(".hpp"); }
  bool builds_on(const Step& other) const { return contains(uses, other.label()); }
  std::string test_file() const { return fs::path(file).stem().string() + "_test.cpp"; }
};

using Steps = std::vector<const Step*>;

// `source` names the file in errors.
Step read_step(const fs::path& file, const std::string& source);

// "03" gives "3", and "Own1" gives "own1". Empty if it is no label.
std::string as_label(std::string_view typed);

}  // namespace scopelings
