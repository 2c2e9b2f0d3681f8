#include "base/fields.hpp"

#include "base/error.hpp"

namespace scopelings {

Fields::Fields(std::string_view text, std::string source) : source_(std::move(source)) {
  int number = 0;
  bool after_code = false;
  for (const std::string& line : split(text, '\n')) {
    ++number;
    if (trim(line).empty() || line.starts_with('#')) {
      if (!fields_.empty()) fields_.back().as_written += line + '\n';
      continue;
    }
    const bool is_code = line.starts_with("    ");
    const std::size_t colon = line.find(':');
    if ((line.starts_with(' ') || line.starts_with('\t')) && !fields_.empty()) {
      std::string& value = fields_.back().value;
      if (!value.empty()) value += is_code || after_code ? '\n' : ' ';
      value += is_code ? line.substr(2) : trim(line);
    } else if (colon != std::string::npos) {
      fields_.push_back({lowercase(trim(line.substr(0, colon))), trim(line.substr(colon + 1))});
    } else {
      throw Error("{}:{}: expected \"Name: value\", or an indented line that continues one",
                  source_, number);
    }
    fields_.back().as_written += line + '\n';
    after_code = is_code;
  }
}

Strings Fields::all(std::string_view name) const {
  const std::string wanted = lowercase(std::string(name));
  Strings values;
  for (const Field& field : fields_) {
    if (field.name == wanted) values.push_back(field.value);
  }
  return values;
}

std::string Fields::text_keeping(std::string_view name, std::size_t count) const {
  const std::string limited = lowercase(std::string(name));
  std::string text;
  std::size_t seen = 0;
  for (const Field& field : fields_) {
    if (field.name != limited || ++seen <= count) text += field.as_written;
  }
  return text;
}

std::string Fields::optional(std::string_view name) const {
  const Strings values = all(name);
  if (values.size() > 1) throw Error("{} has more than one \"{}:\" line", source_, name);
  return values.empty() ? "" : values.front();
}

std::string Fields::required(std::string_view name) const {
  std::string value = optional(name);
  if (value.empty()) throw Error("{} needs a \"{}:\" line", source_, name);
  return value;
}

}  // namespace scopelings
