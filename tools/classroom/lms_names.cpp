#include "classroom/lms_names.hpp"

namespace scopelings {
namespace {

// NAME[_LATE]_USER_ATTACHMENT_FILE, from its first "_digits_", which Canvas keeps out of the inside
// of a name. Gives the name, the user and the rest; or nothing.
Strings canvas_parts(const std::string& name) {
  for (std::size_t at = 0; (at = name.find('_', at)) != std::string::npos; ++at) {
    const Strings m = match("^_([0-9]+)_([0-9]+_.+|(text|link)\\.html)$", name.substr(at));
    if (!m.empty()) return {name.substr(0, at), m[1], m[2]};
  }
  return {};
}

// Where the rest could be a user and an attachment too, gives these two and the file.
Strings second_reading(const Strings& parts) {
  const Strings m = match("^([0-9]+)_(([1-9][0-9]*)_.+|(text|link)\\.html)$", parts[2]);
  return m.empty() || parts[0].ends_with("_LATE") ? Strings{} : Strings{m[1], m[3], m[2]};
}

}  // namespace

LmsNames::LmsNames(const Strings& names) {
  for (const std::string& name : names) {
    const Strings parts = canvas_parts(name);
    if (parts.empty()) continue;
    const std::string second = parts[2].substr(0, parts[2].find('_'));
    const Strings other = second_reading(parts);
    next_numbers_[parts[0] + '_' + parts[1]].insert(second);
    if (!other.empty()) next_numbers_[parts[0] + '_' + parts[1] + '_' + second].insert(other[1]);
    if (other.empty() && !second.ends_with(".html")) an_attachment_ = std::stod(second);
  }
}

// team_1_4711_900_start.cpp is a group's, and kim_11_501_2026_start.cpp is not.
bool LmsNames::is_of_group(const Strings& parts) const {
  const Strings other = second_reading(parts);
  if (other.empty()) return false;
  const std::string start = parts[0] + '_' + parts[1];
  const auto has_several = [&](const std::string& key) {
    return next_numbers_.contains(key) && next_numbers_.at(key).size() > 1;
  };
  // Each file has an attachment id of its own, and those of one download are close together.
  if (has_several(start)) return false;
  if (other[1].empty() || has_several(start + '_' + other[0])) return true;
  if (!match("(team|group)$", lowercase(parts[0])).empty()) return true;
  if (an_attachment_ == 0) return parts[1].size() <= 2;
  return std::abs(std::stod(other[1]) - an_attachment_) <
         std::abs(std::stod(other[0]) - an_attachment_);
}

std::optional<Label> LmsNames::label_of(const std::string& name, bool is_file) const {
  if (const Strings m = match("^(.*)_assignsubmission_[a-z]+_?(.*)$", name); !m.empty()) {
    const Strings numbered = match("^(.*)_([0-9]+)$", m[1]);  // The default group has no id.
    return Label{numbered.empty() ? Student{m[1]} : Student{numbered[1], numbered[2]}, m[2]};
  }
  if (!is_file) return std::nullopt;
  const auto file_in = [](const std::string& rest) { return rest.substr(rest.find('_') + 1); };
  if (const Strings m = match("^(LATE_)?(anon_[A-Za-z0-9]+)_([0-9]+_.+|(text|link)\\.html)$", name);
      !m.empty()) {
    return Label{{m[2], m[2], true, !m[1].empty()}, file_in(m[3])};
  }
  Strings parts = canvas_parts(name);
  if (parts.empty()) return std::nullopt;
  if (is_of_group(parts)) {
    const Strings other = second_reading(parts);
    parts = {parts[0] + '_' + parts[1], other[0], other[2]};
  }
  const bool late = parts[0].ends_with("_LATE");
  return Label{{parts[0].substr(0, parts[0].size() - (late ? 5 : 0)), parts[1], true, late},
               file_in(parts[2])};
}

}  // namespace scopelings
