// Which of a student's hand-ins counts. It goes by what they are, never by when they were graded.
#pragma once

#include "classroom/students.hpp"

namespace scopelings {

// Those that no other is known to be later than. Several mean that it cannot be told. The one to
// show comes first.
HandIns latest_of(const HandIns& hand_ins, const Syllabus& syllabus);

bool have_same_work(const Record& one, const Record& other, const Item& item);
// "h3fa9c2d1e07b (from Canvas, late, 5 of 10)"
std::string summary_of(const Record& record, const Syllabus& syllabus);

}  // namespace scopelings
