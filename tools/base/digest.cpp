#include "base/digest.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

namespace scopelings {
namespace {

using Word = std::uint32_t;

// FIPS 180-4 takes its constants from the fractions of the roots of the first primes.
std::array<Word, 64> fractions_of_roots(double degree) {
  std::array<Word, 64> fractions{};
  for (unsigned number = 2, found = 0; found < fractions.size(); ++number) {
    unsigned divisor = 2;
    while (number % divisor != 0) ++divisor;
    if (divisor == number)
      fractions[found++] =
          static_cast<Word>(std::ldexp(std::fmod(std::pow(number, 1 / degree), 1), 32));
  }
  return fractions;
}

void absorb(const char* block, std::array<Word, 64>& state) {
  using std::rotr;
  static const std::array<Word, 64> constants = fractions_of_roots(3);
  std::array<Word, 64> words{};
  for (int at = 0; at < 64; ++at)
    words[at / 4] = words[at / 4] << 8 | static_cast<unsigned char>(block[at]);
  for (int at = 16; at < 64; ++at) {
    const Word far = words[at - 15];
    const Word near = words[at - 2];
    words[at] = words[at - 16] + (rotr(far, 7) ^ rotr(far, 18) ^ far >> 3) + words[at - 7] +
                (rotr(near, 17) ^ rotr(near, 19) ^ near >> 10);
  }
  std::array<Word, 8> mixed{};
  for (int at = 0; at < 8; ++at) mixed[at] = state[at];
  for (int round = 0; round < 64; ++round) {
    const auto [a, b, c, d, e, f, g, h] = mixed;
    const Word first = h + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + ((e & f) ^ (~e & g)) +
                       constants[round] + words[round];
    const Word second = (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    mixed = {first + second, a, b, c, d + first, e, f, g};
  }
  for (int at = 0; at < 8; ++at) state[at] += mixed[at];
}

}  // namespace

std::string sha256(std::string bytes) {
  const std::uint64_t bits = std::uint64_t{8} * bytes.size();
  bytes += '\x80';
  while (bytes.size() % 64 != 56) bytes += '\0';
  for (int shift = 56; shift >= 0; shift -= 8) bytes += static_cast<char>(bits >> shift);

  std::array<Word, 64> state = fractions_of_roots(2);  // Only the first eight are used.
  for (std::size_t at = 0; at < bytes.size(); at += 64) absorb(&bytes[at], state);
  std::string text;
  for (int at = 0; at < 8; ++at) text += fmt::format("{:08x}", state[at]);
  return text;
}

// MurmurHash64A. The seed is libstdc++'s, whose std::hash made the digests in older results.
std::string digest(std::string_view content) {
  constexpr std::uint64_t factor = 0xc6a4a7935bd1e995;
  const auto* const bytes = reinterpret_cast<const unsigned char*>(content.data());
  const std::size_t size = content.size();
  std::uint64_t hash = 0xc70f6907 ^ (size * factor);
  for (std::size_t start = 0; start < size; start += 8) {
    const bool is_whole = size - start >= 8;
    std::uint64_t word = 0;
    for (std::size_t at = is_whole ? start + 8 : size; at > start;) word = word << 8 | bytes[--at];
    if (is_whole) {
      word *= factor;
      word = (word ^ word >> 47) * factor;
    }
    hash = (hash ^ word) * factor;
  }
  hash = (hash ^ hash >> 47) * factor;
  return fmt::format("{:016x}", hash ^ hash >> 47);
}

}  // namespace scopelings
