#include "support/awkward.hpp"

#include <algorithm>
#include <cctype>
#include <climits>

namespace support {

Texts awkward_texts() {
  return {"",
          " two  blanks ",
          "007",
          "100%s {} \\",
          "it's \"so\"; --",
          "caf\xc3\xa9\t\xff",
          std::string(300, 'x'),
          std::string(70'000, 'y')};
}

Texts awkward_lines() { return joined(awkward_texts(), {"carriage\rreturns\r"}); }

Texts awkward_bytes() {
  return joined(awkward_lines(), {"two\nlines", "ends a line\n", std::string("zero\0byte", 9)});
}

Texts awkward_file_names() {
  return {"a b ", "a.b.c", ".hidden", "-a", "100%s", "it's", "caf\xc3\xa9", std::string(150, 'n')};
}

Texts texts_near(const std::string& text) {
  std::string other_case = text;
  for (char& c : other_case) {
    const auto byte = static_cast<unsigned char>(c);
    c = static_cast<char>(std::islower(byte) != 0 ? std::toupper(byte) : std::tolower(byte));
  }
  const std::string start = text.substr(0, text.size() - 1);
  Texts similar{
      other_case, start,       text + 's',  'x' + text,  text + ' ',
      ' ' + text, start + '_', start + '%', start + '*', std::string(text.rbegin(), text.rend())};
  std::erase(similar, text);
  std::erase(similar, "");
  return similar;
}

Texts texts_that_are_not(int number) {
  const std::string text = std::to_string(number);
  Texts others{std::to_string(number + 1LL),
               "",
               "unknown",
               text + '1',
               '1' + text,
               text + ".1",
               text + "-beta",
               text + " 1",
               text + std::string(30, '9')};
  if (number > 0) others.push_back('-' + text);
  for (const std::uint64_t wrapping : numbers_that_wrap_to(0))
    others.push_back(std::to_string(number + static_cast<long long>(wrapping)));
  return others;
}

std::vector<int> awkward_ints() { return {0, -1, 10, 256, 65'536, INT_MAX, INT_MIN}; }

std::vector<std::size_t> awkward_sizes(std::size_t most) {
  std::vector<std::size_t> sizes{0, 1};
  for (const std::size_t usual : {16, 256, 1024, 4096, 8192, 65'536})
    sizes.insert(sizes.end(), {usual - 1, usual, usual + 1});
  std::erase_if(sizes, [most](std::size_t size) { return size > most; });
  return sizes;
}

std::vector<std::uint64_t> numbers_that_wrap_to(std::uint64_t number) {
  std::vector<std::uint64_t> numbers;
  for (const int bits : {8, 16, 31, 32}) numbers.push_back(number + (std::uint64_t{1} << bits));
  return numbers;
}

std::vector<std::size_t> indexes_beyond(std::size_t count) {
  std::vector<std::size_t> indexes{count, count + 1, SIZE_MAX / 2 + 1, SIZE_MAX};
  for (const std::uint64_t wrapping : numbers_that_wrap_to(0)) {
    const auto index = static_cast<std::size_t>(wrapping);
    if (index > count + 1) indexes.push_back(index);
  }
  return indexes;
}

}  // namespace support
