// results/ in the output folder: every hand-in that was ever graded there, with its files and
// marks.
#pragma once

#include "classroom/batch.hpp"
#include "marking/mark.hpp"
#include "submission/work.hpp"

namespace scopelings {

struct Record {
  HandIn hand_in{};
  Contents contents{};
  Marks marks{};
  // Those that an earlier release gave. The `basis` of each is the standard that it was held to.
  Marks inherited{};
  Work work{};  // Not stored: it is picked from the contents on each run.

  bool is_inherited() const { return !inherited.empty(); }
};

class Records {
 public:
  // Passes over those of an earlier release. One that is damaged, or newer, is an Error.
  explicit Records(const fs::path& out);

  // Copies its files in, unless it has been seen before. Gives its key.
  std::string keep(Record record);
  // Says that these are later than all the others.
  void declare_latest(const Strings& keys);
  // From any thread.
  void store(const Record& record) const;

  std::map<std::string, Record> all;  // By key.

 private:
  fs::path place_of(const HandIn& hand_in) const;
  int last_declaration() const;

  fs::path folder_;
};

// By its name, which no result of an earlier release has.
bool is_record(const fs::path& file);
// For an item that an earlier release kept neither the work of, nor a mark that still holds.
Mark ungraded_mark();
// The name and the id, as a file may be called on any system.
std::string file_name_for(const std::string& name, const std::string& id);

}  // namespace scopelings
