#include "present/screen.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>

namespace scopelings {
namespace {

// Of the colour, the link or the character that `text` starts with.
std::size_t size_of_piece(std::string_view text) {
  if (text.starts_with("\x1b[")) return std::min(text.find('m'), text.size() - 1) + 1;
  if (text.starts_with("\x1b]")) return std::min(text.find("\x1b\\"), text.size() - 2) + 2;
  std::size_t size = 1;
  while (size < text.size() && (text[size] & 0xC0) == 0x80) ++size;
  return size;
}

void fold_line(std::string line, std::size_t columns, Strings& rows) {
  const std::size_t margin =
      std::min(std::min(line.find_first_not_of(' '), line.size()) + 2, columns / 2);
  std::string colour;
  std::string colour_at_gap;
  std::size_t width = 0;
  std::size_t gap = 0;
  for (std::size_t at = 0; at < line.size();) {
    const std::string piece = line.substr(at, size_of_piece(std::string_view(line).substr(at)));
    if (piece.starts_with("\x1b[")) colour = piece == "\x1b[0m" ? "" : piece;
    if (piece == " " && width > margin) gap = at, colour_at_gap = colour;
    width += piece[0] == '\x1b' ? 0 : width_of(piece);
    if (width <= columns) {
      at += piece.size();
      continue;
    }
    // Each row has its own colour, since any of them may be scrolled away.
    if (gap == 0) gap = at, colour_at_gap = colour;
    rows.push_back(line.substr(0, gap) + (colour_at_gap.empty() ? "" : "\x1b[0m"));
    const std::size_t rest = line.find_first_not_of(' ', gap);
    if (rest == std::string::npos) return;
    line = std::string(margin, ' ').append(colour_at_gap).append(line, rest);
    at = width = gap = 0;
  }
  rows.push_back(line);
}

Strings rows_of(const std::string& text, std::size_t columns) {
  Strings rows;
  for (const std::string& line : split(text, '\n'))
    fold_line(line, std::max<std::size_t>(columns, 8), rows);
  return rows;
}

}  // namespace

ScreenSize ScreenSize::of_terminal() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_row == 0 || size.ws_col == 0)
    return {};
  return {size.ws_col, size.ws_row};
}

std::string folded(const std::string& text, std::size_t columns) {
  std::string result;
  for (const std::string& row : rows_of(text, columns)) result += row + '\n';
  return result;
}

Window window_on(const Screen& screen, ScreenSize size, std::size_t first) {
  Strings rows = rows_of(screen.top, size.columns);
  const Strings body = rows_of(screen.body, size.columns);
  const Strings bottom = rows_of(screen.bottom, size.columns);
  // One row says what is out of sight, and the cursor has the last.
  const std::size_t others = rows.size() + bottom.size() + 2;
  const std::size_t room = std::max(size.rows, others + 1) - others;
  const std::size_t shown = std::min(room, body.size());
  first = std::min(first, body.size() - shown);
  const std::size_t below = body.size() - shown - first;
  for (std::size_t row = first; row < first + shown; ++row) rows.push_back(body[row]);
  Strings hidden;
  if (first > 0) hidden.push_back(counted(first, "line") + " above");
  if (below > 0) hidden.push_back(counted(below, "line") + " below");
  rows.push_back(hidden.empty() ? ""
                                : "... " + join(hidden, ", ") + ": use the arrow keys, or Space.");
  append(rows, bottom);
  return {join(rows, "\n") + '\n', first, room};
}

}  // namespace scopelings
