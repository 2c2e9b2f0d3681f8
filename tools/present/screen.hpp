// Fits text to a terminal.
#pragma once

#include "base/text.hpp"

namespace scopelings {

struct ScreenSize {
  // Of standard output.
  static ScreenSize of_terminal();

  std::size_t columns = 80;
  std::size_t rows = 24;
};

// Breaks each line that is too wide between its words. Colours and links take no room.
std::string folded(const std::string& text, std::size_t columns);

// The body scrolls between a top and a bottom that stay.
struct Screen {
  std::string top;
  std::string body;
  std::string bottom;
};

struct Window {
  std::string text;
  std::size_t first;  // Of the body's rows.
  std::size_t rows;   // That there is room for.
};

// From row `first` of the body, or as near as its end allows.
Window window_on(const Screen& screen, ScreenSize size, std::size_t first);

}  // namespace scopelings
