// Finds the learner's files in whatever a student handed in.
#pragma once

#include <map>
#include <optional>

#include "classroom/zip.hpp"
#include "kit/catalogue.hpp"

namespace scopelings {

struct Submission {
  std::string student;
  std::string id{};
  bool from_canvas = false;
  Entries entries{};  // Files, zips and folders.
};

// One of the learner's files. With neither field set, it was not submitted.
struct SubmittedFile {
  std::optional<std::string> content;
  std::string problem;  // What the instructor must look into.
};

// By its name. Only zips are opened; the rest are reported.
bool is_archive(const std::string& name);

// For the files that a learner edits, and for zips that may hold them.
Allowance allowance_for(const Kit& kit);

// By file name, such as stop.cpp. Throws an Error if the submission as a whole cannot be read.
std::map<std::string, SubmittedFile> collect(const Kit& kit, const Submission& submission);

}  // namespace scopelings
