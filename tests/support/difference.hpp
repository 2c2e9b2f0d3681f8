// The state of a Replay, and how it differs from the one expected.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace support {

using Names = std::vector<std::string>;

// "[a.txt, b.txt]"
std::string as_list(const Names& names);

// What one row shows. Two are the same if they read the same. Their lists are kept to say where
// they differ.
class Snapshot {
 public:
  // "called [a, b]". The word may be empty.
  Snapshot(const std::string& word, Names entries);
  // Any text. If it has lists in it, written as they are shown, a difference is found in those.
  Snapshot(std::string text);
  Snapshot(const char* text);
  // "closed [open, close]". Any other event is in quotes, so that a stray space or capital shows.
  static Snapshot of_resource(bool is_open, const Names* log);
  static Snapshot of_log(const Names& log);

  // Defined once, so that no test has to compile them.
  Snapshot(const Snapshot& other);
  Snapshot(Snapshot&& other) noexcept;
  Snapshot& operator=(Snapshot&& other) noexcept;
  Snapshot& operator=(const Snapshot& other);
  ~Snapshot();

  const std::string& text() const { return text_; }
  operator std::string() const { return text_; }
  // So that it can stand wherever its text could.
  friend bool operator==(const Snapshot& a, const Snapshot& b) { return a.text_ == b.text_; }
  friend std::string operator+(const Snapshot& a, const Snapshot& b);
  friend std::ostream& operator<<(std::ostream& out, const Snapshot& snapshot);

  // Side by side: "called [a] logged []", or for two resources "open [open] | closed []".
  Snapshot beside(Snapshot other) &&;
  // With more text at its end.
  Snapshot followed_by(const char* remark) &&;

  struct List;

 private:
  friend std::string difference(const Snapshot& got, const Snapshot& expected);
  std::vector<List> lists() const;

  std::string text_;
  std::vector<List> lists_;  // None if it was given as text.
};

// In words: "the log has an extra "open"".
std::string difference(const Snapshot& got, const Snapshot& expected);

}  // namespace support
