#include "classroom/csv.hpp"

#include <utility>

#include "base/error.hpp"

namespace scopelings {

Table read_csv(const std::string& text, const std::string& source) {
  if (!is_utf8(text)) throw Error("{} is not UTF-8. Save it as \"CSV UTF-8\".", source);
  const std::size_t first = text.find_first_of(",;\t");
  Table table{{}, first == std::string::npos ? ',' : text[first]};
  Strings row{""};
  bool quoted = false;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    const char c = at < text.size() ? text[at] : '\n';
    if (c == '"' && quoted && text[at + 1] == '"') {
      row.back() += text[++at];
    } else if (c == '"' && (quoted || row.back().empty())) {
      quoted = !quoted;
    } else if (c == table.separator && !quoted) {
      row.emplace_back();
    } else if (c != '\n' || quoted) {
      row.back() += c;
    } else if (Strings ended = std::exchange(row, {""}); !trim(join(ended, "")).empty()) {
      table.rows.push_back(std::move(ended));
    }
  }
  if (quoted) throw Error("{} has a quotation mark that is never closed", source);
  return table;
}

std::string csv_row(Strings cells, char separator) {
  for (std::string& cell : cells) {
    if (cell.find_first_of(",;\"\t\n") != std::string::npos)
      cell = '"' + replace_all(cell, "\"", "\"\"") + '"';
  }
  return join(cells, {&separator, 1}) + "\r\n";
}

}  // namespace scopelings
