#include "present/screen.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>

#include "base/text.hpp"

namespace scopelings {
namespace {

// Negative if the text does not fit.
int rows_left_by(const std::string& text) {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_row == 0 || size.ws_col == 0)
    return 1;
  int rows = size.ws_row;
  for (const std::string& line : split(text, '\n')) {
    const std::size_t colour_codes = 4 * std::count(line.begin(), line.end(), '\x1b');
    rows -= static_cast<int>((std::max(line.size(), colour_codes + 1) - colour_codes - 1) /
                             size.ws_col) +
            1;
  }
  return rows;
}

}  // namespace

bool fits(const std::string& text) { return rows_left_by(text) >= 0; }

std::string cut_to_fit(const std::string& text, const std::string& others,
                       const std::string& more) {
  if (fits(others + text)) return text;
  Strings lines = split(text, '\n');
  while (lines.size() > 1 && rows_left_by(others + join(lines, "\n") + '\n') < 1) lines.pop_back();
  return join(lines, "\n") + '\n' + more + '\n';
}

std::string scroll_to_fit(const std::string& text, const std::string& others,
                          const std::string& mark) {
  if (fits(others + text)) return text;
  const Strings lines = split(text, '\n');
  const int count = static_cast<int>(lines.size());
  const int room = std::clamp(rows_left_by(others) - 1, 1, count);
  int marked = 0;
  while (marked + 1 < count && !contains(lines[marked], mark)) ++marked;
  const int first = std::clamp(marked - room / 2, 0, count - room);
  return join({lines.begin() + first, lines.begin() + first + room}, "\n") +
         fmt::format("\n... {} lines above, {} below: ./scopelings list shows them all.\n", first,
                     count - first - room);
}

}  // namespace scopelings
