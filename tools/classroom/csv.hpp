#pragma once

#include "base/text.hpp"

namespace scopelings {

struct Table {
  std::vector<Strings> rows;  // With none that is blank.
  char separator = ',';
};

// The first of a comma, a semicolon and a tab that it meets is the separator, as a spreadsheet
// goes by its language. `source` names the text in errors.
Table read_csv(const std::string& text, const std::string& source);
std::string csv_row(Strings cells, char separator = ',');

}  // namespace scopelings
