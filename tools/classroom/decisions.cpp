#include "classroom/decisions.hpp"

#include "base/error.hpp"
#include "classroom/csv.hpp"

namespace scopelings {

Decisions read_decisions(const fs::path& out, const Records& records) {
  const fs::path file = out / "decisions.csv";
  const Strings headings{"hand_in", "decision"};
  write_new(file, byte_order_mark + csv_row(headings));
  Decisions decisions;
  int number = 1;
  for (const Strings& row : rows_under(headings, file)) {
    const std::string place = fmt::format("{}, row {}", file.string(), ++number);
    const std::string word = lowercase(row[1]);
    if (word.empty()) throw Error("{}: write ignore, accept, or the student's id", place);
    bool names_any = false;
    for (const auto& [key, record] : records.all) {
      if (key != lowercase(row[0]) && record.hand_in.label.name != as_typed(row[0])) continue;
      names_any = true;
      Decision& decision = decisions[key];
      if (word == "ignore" || word == "accept") {
        (word == "ignore" ? decision.is_ignored : decision.is_accepted) = true;
      } else if (decision.student.empty() || decision.student == row[1]) {
        decision.student = row[1];
      } else {
        throw Error("{}: an earlier row gives that hand-in to {}", place, decision.student);
      }
    }
    if (!names_any) throw Error("{}: there is no hand-in \"{}\"", place, row[0]);
  }
  return decisions;
}

}  // namespace scopelings
