#include "classroom/students.hpp"

#include <set>

#include "base/error.hpp"
#include "classroom/names.hpp"

namespace scopelings {
namespace {

using Hits = std::set<std::size_t>;  // Places in the list of students.

class Register {
 public:
  Register(const Roster& roster, const Decisions& decisions)
      : roster_(roster), decisions_(decisions) {
    for (const Person& person : roster.people) {
      const std::size_t place = enrol({person.name, person.id, {&person}});
      for (const std::string& handle : person.handles)
        handles_[squashed(handle.substr(0, handle.find('@')))].insert(place);
    }
  }

  void add(const Record& record) {
    const HandIn& hand_in = record.hand_in;
    if (hand_in.groups_label) return add_either_reading(record);
    if (hand_in.label.lms != Lms::none) return add_from_lms(record, hand_in.label);
    add_plain(record);
  }

  void add_as_decided(const Record& record, const std::string& typed) {
    const HandIn& hand_in = record.hand_in;
    // The id says which reading of its name is right.
    if (hand_in.groups_label && (typed == hand_in.label.id || typed == hand_in.groups_label->id))
      return add_from_lms(record,
                          typed == hand_in.label.id ? hand_in.label : *hand_in.groups_label);
    try {
      give(student_called(students, typed), record, hand_in.label);
    } catch (const Error& error) {
      throw Error("decisions.csv: {}", error.what());
    }
  }

  std::vector<Student> students;

 private:
  std::size_t enrol(Student student) {
    const std::size_t place = students.size();
    for (const std::string& spelling : spellings_of(student.name)) names_[spelling].insert(place);
    if (!student.id.empty()) handles_[squashed(student.id)].insert(place);
    words_.push_back(words_of_name(student.name));
    students.push_back(std::move(student));
    return place;
  }

  static Hits look_up(const std::map<std::string, Hits>& index, const Strings& keys) {
    Hits hits;
    for (const std::string& key : keys) {
      if (index.contains(key)) hits.insert(index.at(key).begin(), index.at(key).end());
    }
    return hits;
  }

  bool is_accepted(const Record& record) const {
    return decisions_.contains(record.hand_in.key) && decisions_.at(record.hand_in.key).is_accepted;
  }

  void give(std::size_t place, const Record& record, const Label& label) {
    Student& student = students[place];
    student.hand_ins.push_back(&record);
    if (label.lms != Lms::canvas || label.is_anonymous()) return;
    if (student.on_canvas && student.on_canvas->id != label.id) {
      student.doubts.push_back(
          fmt::format("Canvas users {} and {} are both taken for this student. Give Canvas's "
                      "export as --roster",
                      student.on_canvas->id, label.id));
    }
    if (!student.on_canvas || student.on_canvas->attachment <= label.attachment)
      student.on_canvas = label;
  }

  // A row of its own. Those that it may belong to wait for the answer too.
  void add_stranger(const Record& record, const Label& label, const Hits& suspects) {
    const std::string identity = fmt::format("{}/{}/{}", static_cast<int>(label.lms), label.id,
                                             label.lms == Lms::canvas ? "" : label.name);
    if (!strangers_.contains(identity)) strangers_[identity] = enrol({label.name, label.id});
    const std::size_t place = strangers_[identity];
    students[place].name = label.name;  // A Canvas user stays the same under a new name.
    give(place, record, label);
    if (is_accepted(record)) accepted_.insert(place);
    const bool is_expected = roster_.people.empty() && suspects.empty() &&
                             (label.lms != Lms::none || !has_lms_students_);
    has_lms_students_ |= label.lms != Lms::none;
    if (is_expected || is_accepted(record)) return;
    Strings names;
    for (const std::size_t suspect : suspects) {
      names.push_back(trim(students[suspect].name + ' ' + students[suspect].id));
      students[suspect].doubts.push_back(
          fmt::format("the hand-in called {} may be this student's", label.name));
    }
    students[place].doubts.push_back(
        fmt::format("{}. In decisions.csv write \"{},ID\" to say whose it is, or \"{},accept\"",
                    !names.empty()           ? "this may be " + join(names, ", or ")
                    : roster_.people.empty() ? "this has no id, and the rest of the class has"
                                             : "this is nobody on the roster",
                    record.hand_in.key, record.hand_in.key));
  }

  void add_from_lms(const Record& record, const Label& label) {
    Hits hits = label.lms == roster_.lms ? with_id(label.id) : namesakes_of(label);
    if (label.lms == Lms::moodle && roster_.lms == Lms::moodle) {
      // A group's folder has the group's id, which may equal some participant's.
      std::erase_if(hits, [&](std::size_t place) { return !is_participant(label, place); });
      if (hits.empty() && add_group(record, label)) return;
    }
    if (hits.size() == 1) return give(*hits.begin(), record, label);
    add_stranger(record, label, hits);
  }

  Hits with_id(const std::string& id) const {
    Hits hits = look_up(handles_, {squashed(id)});
    std::erase_if(hits, [&](std::size_t place) {
      return place >= roster_.people.size() || students[place].id != id;
    });
    return hits;
  }

  // On a roster whose ids need not be the LMS's.
  Hits namesakes_of(const Label& label) const {
    Hits hits = look_up(names_, spellings_of(label.name));
    std::erase_if(hits, [&](std::size_t place) { return place >= roster_.people.size(); });
    for (const std::size_t place : with_id(label.id)) {
      if (hits.contains(place) || (hits.empty() && shares_a_word(label.name, place)))
        return {place};
    }
    return hits;
  }

  bool is_participant(const Label& label, std::size_t place) const {
    const std::string name = squashed(label.name);
    const std::string own = squashed(students[place].name);
    const Strings& row = roster_.table.rows[roster_.people[place].row];
    return (!own.empty() && name.ends_with(own)) ||
           squashed(row[roster_.moodle.identifier]) == name + label.id;
  }

  bool add_group(const Record& record, const Label& label) {
    const std::string identity = "group/" + label.id + '/' + label.name;
    Student group{label.name, label.id};
    // A download's folder names have lost their punctuation, but an exact name comes first.
    const std::string name = squashed(label.name);
    for (const bool exactly : {true, false}) {
      for (const Person& person : roster_.people) {
        if (std::any_of(person.groups.begin(), person.groups.end(), [&](const std::string& cell) {
              return exactly ? cell == label.name : !name.empty() && squashed(cell) == name;
            }))
          group.people.push_back(&person);
      }
      if (!group.people.empty()) break;
    }
    if (group.people.empty()) return false;
    if (!strangers_.contains(identity)) strangers_[identity] = enrol(group);
    give(strangers_[identity], record, label);
    return true;
  }

  // pair_101_4711_900_start.cpp is a user's or a group's. It takes somebody known to say which.
  void add_either_reading(const Record& record) {
    const Label& own = record.hand_in.label;
    const Label& groups = *record.hand_in.groups_label;
    const Hits namesakes = look_up(names_, spellings_of(own.name));
    const auto is_known = [&](const Label& label, bool needs_name) {
      for (std::size_t place = 0; place < students.size(); ++place) {
        const Student& student = students[place];
        const bool has_id =
            student.id == label.id || (student.on_canvas && student.on_canvas->id == label.id);
        const bool has_other_ids = roster_.lms != Lms::canvas && place < roster_.people.size();
        if (needs_name ? namesakes.contains(place) && (has_id || has_other_ids)
                       : has_id && !(has_other_ids && !student.on_canvas))
          return true;
      }
      return false;
    };
    if (is_known(own, true)) return add_from_lms(record, own);
    if (is_known(groups, false)) return add_from_lms(record, groups);
    students.push_back({groups.name, "", {}, {&record}});
    words_.emplace_back();
    students.back().doubts.push_back(fmt::format(
        "this is Canvas user {0}, or a group that user {1} handed in for. Give Canvas's export as "
        "--roster, or write \"{2},{0}\" or \"{2},{1}\" in decisions.csv",
        own.id, groups.id, record.hand_in.key));
  }

  bool shares_a_word(const std::string& name, std::size_t place) const {
    const auto has_any = [](const std::string& text, const Strings& words) {
      return std::any_of(words.begin(), words.end(), [&](const std::string& word) {
        return word.size() >= 3 && (text.starts_with(word) || text.ends_with(word));
      });
    };
    const Strings words = words_of_name(name);
    return has_any(join(words_[place], ""), words) || has_any(join(words, ""), words_[place]);
  }

  // Folders such as hw1_Jane_Doe, 20261234_kim, and GitHub Classroom's week1-LOGIN.
  Hits named_within(const std::string& name) const {
    const Strings words = words_of_name(name);
    Hits hits;
    for (std::size_t first = 0; first < words.size(); ++first) {
      std::string run;
      for (std::size_t last = first; last < words.size(); ++last) {
        run += words[last];
        if (last > first || run.size() >= 6) hits.merge(look_up(names_, {run}));
        // A short number may be a year or a week.
        const bool is_number = run.find_first_not_of("0123456789") == std::string::npos;
        for (const std::size_t place : look_up(handles_, {run})) {
          if (is_number ? run.size() >= 5 || shares_a_word(name, place) : last + 1 == words.size())
            hits.insert(place);
        }
      }
    }
    return hits;
  }

  // week1-ann-lee ends in the login lee too, if Ann Lee's own is not on the roster.
  void give_plain(std::size_t place, const Record& record, bool is_exact) {
    const Label& label = record.hand_in.label;
    give(place, record, label);
    const auto& [name, was_exact] = folders_.try_emplace(place, label.name, is_exact).first->second;
    if (name == label.name || (is_exact && was_exact)) return;
    students[place].doubts.push_back(fmt::format(
        "both {} and {} look like this student's. In decisions.csv write \"FOLDER,ID\" for each",
        name, label.name));
  }

  void add_plain(const Record& record) {
    const Label& label = record.hand_in.label;
    const auto is_plain = [&](std::size_t place) {
      return students[place].people.empty() && students[place].id.empty();
    };
    Hits hits = look_up(names_, spellings_of(label.name));
    hits.merge(look_up(handles_, {squashed(label.name.substr(0, label.name.find('@')))}));
    // Ann and ann may be one student or two, and nothing says which.
    Hits suspects;
    for (const std::size_t place : hits) {
      if (is_plain(place) && students[place].name != label.name && !accepted_.contains(place) &&
          squashed(students[place].name) == squashed(label.name))
        suspects.insert(place);
    }
    std::erase_if(hits, is_plain);
    const bool is_exact = !hits.empty();
    if (!is_exact) hits = named_within(label.name);
    std::erase_if(hits, is_plain);
    if (hits.size() == 1 && !is_accepted(record))
      return give_plain(*hits.begin(), record, is_exact);
    for (std::size_t place = 0; hits.empty() && place < students.size(); ++place) {
      if (!is_plain(place) && shares_a_word(label.name, place)) suspects.insert(place);
    }
    suspects.merge(hits);
    add_stranger(record, label, suspects);
  }

  const Roster& roster_;
  const Decisions& decisions_;
  std::map<std::string, Hits> names_;
  std::map<std::string, Hits> handles_;
  std::vector<Strings> words_;  // Of each student's name.
  std::map<std::string, std::size_t> strangers_;
  // The first that was taken for each student, and whether its whole name said so.
  std::map<std::size_t, std::pair<std::string, bool>> folders_;
  Hits accepted_;
  bool has_lms_students_ = false;
};

// A member has no row beside their group's, unless they handed in alone too.
void fold_into_groups(std::vector<Student>& students) {
  std::map<const Person*, std::vector<Student*>> claims;
  for (Student& student : students) {
    for (const Person* person : student.people) {
      if (!student.hand_ins.empty()) claims[person].push_back(&student);
    }
  }
  for (const auto& [person, claimants] : claims) {
    for (Student* student : claimants.size() > 1 ? claimants : std::vector<Student*>{}) {
      student->doubts.push_back(fmt::format(
          "{} is in the work of both {} and {}. In decisions.csv, ignore one hand-in or give it to "
          "the other",
          person->name, claimants[0]->name, claimants[1]->name));
    }
  }
  std::erase_if(students, [&](const Student& student) {
    return student.hand_ins.empty() && student.doubts.empty() && claims.contains(student.people[0]);
  });
}

void doubt_drafts(Student& student, const Decisions& decisions) {
  const auto is_draft = [](const Person* person) { return person->is_draft; };
  if (student.people.empty() ||
      !std::all_of(student.people.begin(), student.people.end(), is_draft))
    return;
  std::string key;
  for (const Record* record : student.hand_ins) {
    if (record->hand_in.label.lms != Lms::moodle) continue;
    key = record->hand_in.key;
    if (decisions.contains(key) && decisions.at(key).is_accepted) return;
  }
  if (key.empty()) return;
  student.doubts.push_back(fmt::format(
      "Moodle has this as a draft, not submitted. In decisions.csv write \"{0},accept\" or "
      "\"{0},ignore\"",
      key));
}

void name_files(std::vector<Student>& students) {
  std::map<std::string, int> uses;
  for (Student& student : students)
    ++uses[lowercase(student.file_name = file_name_for(student.name, student.id))];
  for (Student& student : students) {
    if (uses[lowercase(student.file_name)] == 1) continue;
    student.file_name += student.hand_ins.empty() ? fmt::format("_{}", student.people[0]->row)
                                                  : '_' + student.hand_ins[0]->hand_in.key;
  }
}

}  // namespace

std::vector<Student> identify(const Records& records, const Roster& roster,
                              const Decisions& decisions) {
  const auto decision_on = [&](const Record* record) {
    return decisions.contains(record->hand_in.key) ? decisions.at(record->hand_in.key) : Decision{};
  };
  HandIns all;
  for (const auto& [key, record] : records.all) {
    if (!decision_on(&record).is_ignored) all.push_back(&record);
  }
  // The surest come first, since the others are compared with them.
  const auto turn_of = [&](const Record* record) {
    const HandIn& hand_in = record->hand_in;
    const bool is_plain = hand_in.label.lms == Lms::none;
    const bool is_decided = !decision_on(record).student.empty();
    return std::tuple(is_plain && is_decided, is_plain, is_decided,
                      hand_in.groups_label.has_value(), !decision_on(record).is_accepted,
                      hand_in.last, hand_in.key);
  };
  std::sort(all.begin(), all.end(),
            [&](const Record* one, const Record* other) { return turn_of(one) < turn_of(other); });
  Register known(roster, decisions);
  for (const Record* record : all) {
    const std::string student = decision_on(record).student;
    if (student.empty()) {
      known.add(*record);
    } else {
      known.add_as_decided(*record, student);
    }
  }
  std::vector<Student> students = std::move(known.students);
  fold_into_groups(students);
  for (Student& student : students) doubt_drafts(student, decisions);
  name_files(students);
  std::stable_sort(students.begin(), students.end(), [](const Student& one, const Student& other) {
    return std::tie(one.name, one.id) < std::tie(other.name, other.id);
  });
  return students;
}

std::size_t student_called(const std::vector<Student>& students, const std::string& typed) {
  const std::string wanted = lowercase(as_typed(typed));
  const Strings spellings = spellings_of(typed);
  // From the most exact way to name somebody to the least.
  for (int looseness = 0; looseness < 3 && !typed.empty(); ++looseness) {
    std::vector<std::size_t> found;
    Strings files;
    for (std::size_t place = 0; place < students.size(); ++place) {
      const Student& student = students[place];
      Strings names{student.name, student.id};
      for (const Record* record : student.hand_ins) {
        const Label& label = record->hand_in.label;
        append(names, {label.name, file_name_for(label.name, label.id), record->hand_in.key});
        if (!record->hand_in.groups_label) names.push_back(label.id);
      }
      const auto fits = [&](const std::string& name) {
        return looseness == 1 ? lowercase(name) == wanted : contains(spellings, squashed(name));
      };
      if (looseness == 0 ? student.file_name != typed && student.name != typed
                         : std::none_of(names.begin(), names.end(), fits))
        continue;
      found.push_back(place);
      files.push_back(student.id.empty() ? student.name : student.id);
    }
    if (found.size() == 1) return found.front();
    if (!found.empty())
      throw Error("\"{}\" is several students. Write one of: {}", typed, join(files, ", "));
  }
  throw Error("there is no student \"{}\"", typed);
}

}  // namespace scopelings
