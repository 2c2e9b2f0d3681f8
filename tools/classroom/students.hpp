// Says whose each hand-in is. Where a name leaves a doubt, the doubt is the answer.
#pragma once

#include "classroom/decisions.hpp"
#include "classroom/roster.hpp"

namespace scopelings {

using HandIns = std::vector<const Record*>;

// One row of the gradebook: a person, or a group that hands in as one.
struct Student {
  std::string name{};
  std::string id{};
  std::vector<const Person*> people{};  // On the roster: themselves, or the group's members.
  HandIns hand_ins{};
  std::optional<Label> on_canvas{};  // Their newest upload there.
  Strings doubts{};                  // No grade goes to an LMS while there is one.
  std::string file_name{};           // Unlike any other's, in any letter case.
};

// Everybody on the roster, and whoever else handed something in, by name.
std::vector<Student> identify(const Records& records, const Roster& roster,
                              const Decisions& decisions);

// By a name or an id: their own, or that of one of their hand-ins. An Error unless it is just one.
std::size_t student_called(const std::vector<Student>& students, const std::string& typed);

}  // namespace scopelings
