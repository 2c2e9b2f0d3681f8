// Seeded property tests of the judge's own parsers.
#include <gtest/gtest.h>

#include <clocale>
#include <random>

#include "base/error.hpp"
#include "base/fields.hpp"
#include "build/builder.hpp"
#include "judge/classify.hpp"

namespace scopelings {
namespace {

using namespace std::string_literals;

class Parsers : public testing::Test {
 protected:
  static constexpr int rounds = 500;

  Parsers() { std::setlocale(LC_CTYPE, "C.UTF-8"); }

  std::string text_from(const Strings& pieces, std::size_t most) {
    std::string text;
    for (std::size_t count = random() % (most + 1); count > 0; --count) {
      text += pieces[random() % pieces.size()];
    }
    return text;
  }

  static Verdict classified(const Strings& records) {
    Finished finished;
    for (const std::string& record : records) finished.report += record + '\0';
    Verdict verdict;
    classify(finished, {}, verdict);
    return verdict;
  }

  std::mt19937 random{20261231};
};

TEST_F(Parsers, AFieldReadsTheSameHoweverItIsFoldedAndSaved) {
  for (int round = 0; round < rounds; ++round) {
    const Strings words = words_of(text_from({"a", "b:", "#", "한", " "}, 40));
    std::string file = text_from({"\xEF\xBB\xBF"}, 1) + "nAmE:";
    for (const std::string& word : words) file += text_from({"\n ", "\r\n "}, 1) + ' ' + word;
    EXPECT_EQ(Fields(as_text(file + "\nOther: x"), "").optional("Name"), join(words, " ")) << file;
  }
}

TEST_F(Parsers, ABadFieldIsNamedByItsLine) {
  try {
    const Fields fields("Title: x\nno colon here", "step.txt");
    ADD_FAILURE() << "it was accepted";
  } catch (const Error& error) {
    EXPECT_TRUE(contains(error.what(), "step.txt:2")) << error.what();
  }
}

TEST_F(Parsers, DependenciesSurviveTheCompilersEscapes) {
  for (int round = 0; round < rounds; ++round) {
    Strings files;
    std::string rule = "product:";
    while (random() % 4 != 0) {
      files.push_back('f' + text_from({"a", " ", "#", "$", "한", "/", ":"}, 8));
      const std::string escaped =
          replace_all(replace_all(replace_all(files.back(), "$", "$$"), "#", "\\#"), " ", "\\ ");
      rule += text_from({" \\\n"}, 1) + ' ' + escaped;
    }
    EXPECT_EQ(dependencies_in(rule + '\n'), files) << rule;
  }
}

TEST_F(Parsers, PrintableTextIsUtf8WithNoEscapeCodes) {
  for (int round = 0; round < rounds; ++round) {
    const std::string text =
        printable(text_from({"a", "한", "\xED", "\xA0", "\x80", "\xF7", "\x1b", "\0"s, "\r"}, 20));
    EXPECT_TRUE(is_utf8(text));
    EXPECT_EQ(text.find_first_of("\x1b\r\0"s), std::string::npos);
  }
  EXPECT_EQ(printable("한글\tok\n"), "한글\tok\n");
}

TEST_F(Parsers, APassNeedsEveryRecord) {
  const Strings whole{"plan S.A",  "plan S.B", "begin S.A", "passed ", "exit 0",
                      "begin S.B", "passed ",  "exit 0",    "done "};
  EXPECT_TRUE(classified(whole).passed());
  EXPECT_FALSE(classified({"done "}).passed());
  for (std::size_t lost = 2; lost < whole.size(); ++lost) {
    Strings records = whole;
    records.erase(records.begin() + static_cast<std::ptrdiff_t>(lost));
    EXPECT_FALSE(classified(records).passed()) << "without record " << lost;
  }
}

TEST_F(Parsers, NoJumbleOfRecordsPassesWithoutAPassedOne) {
  for (int round = 0; round < rounds; ++round) {
    const Strings kinds{"plan x|", "begin x|",  "exit 0|", "signal 6|",
                        "done |",  "failure |", "\xFF|"};
    EXPECT_FALSE(classified(split(text_from(kinds, 12), '|')).passed());
  }
}

}  // namespace
}  // namespace scopelings
