// Values that code tends to get wrong, for every_argument(). Leave out those of which the contract
// promises nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace support {

using Texts = std::vector<std::string>;

// Empty, blank, like a number, a format or SQL, not ASCII, and long. No newline and no zero byte.
Texts awkward_texts();
// The same, and one with carriage returns.
Texts awkward_lines();
// Those, and texts with a newline or a zero byte.
Texts awkward_bytes();
// Names that a file can have, and can still have with a suffix.
Texts awkward_file_names();
// What a careless comparison takes for `text`: in another case, a byte short or a byte long, with
// a blank at one end, or as a pattern. None is equal to it, and none is empty.
Texts texts_near(const std::string& text);
// What a careless parser takes for `number`, or chokes on. None has that value, however it is read.
Texts texts_that_are_not(int number);

// 0, negative, of two digits, past 8 and 16 bits, and the two ends.
std::vector<int> awkward_ints();
// 0, 1, and each side of the usual sizes of buffers, up to `most`.
std::vector<std::size_t> awkward_sizes(std::size_t most);
// What is `number` once it has been cut to 8, 16, 31 or 32 bits.
std::vector<std::uint64_t> numbers_that_wrap_to(std::uint64_t number);
// Indexes that are out of range: just so, in range once they are cut short, or negative if signed.
std::vector<std::size_t> indexes_beyond(std::size_t count);

template <class Value>
std::vector<Value> joined(std::vector<Value> values, const std::vector<Value>& more) {
  values.insert(values.end(), more.begin(), more.end());
  return values;
}

}  // namespace support
