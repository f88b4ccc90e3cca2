// Sets of rows as bits: row i is bit i % 64 of word i / 64. Bits past the last
// row are zero.
#ifndef PARTIALRULES_CORE_RUNTIME_BITS_H_
#define PARTIALRULES_CORE_RUNTIME_BITS_H_

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace partialrules {

using Word = std::uint64_t;
constexpr std::size_t kWordBits = 64;

constexpr std::size_t words_for(const std::size_t rows) {
  return (rows + kWordBits - 1) / kWordBits;
}

inline void set_bit(Word* const bits, const std::size_t row) {
  bits[row / kWordBits] |= Word{1} << (row % kWordBits);
}

inline bool test_bit(const Word* const bits, const std::size_t row) {
  return ((bits[row / kWordBits] >> (row % kWordBits)) & 1U) != 0;
}

inline void fill_bits(Word* const bits, const std::size_t rows) {
  for (std::size_t w = 0; w < rows / kWordBits; ++w) bits[w] = ~Word{0};
  if (rows % kWordBits != 0) {
    bits[rows / kWordBits] = (Word{1} << (rows % kWordBits)) - 1;
  }
}

inline std::size_t count_bits(const Word* const bits, const std::size_t words) {
  std::size_t count = 0;
  for (std::size_t w = 0; w < words; ++w) {
    count += static_cast<std::size_t>(__builtin_popcountll(bits[w]));
  }
  return count;
}

inline void intersect(const Word* const a, const Word* const b,
                      const std::size_t words, Word* const both) {
  for (std::size_t w = 0; w < words; ++w) both[w] = a[w] & b[w];
}

template <typename Visit>
void for_each_bit(const Word* const bits, const std::size_t words,
                  const Visit& visit) {
  for (std::size_t w = 0; w < words; ++w) {
    for (Word rest = bits[w]; rest != 0; rest &= rest - 1) {
      visit(w * kWordBits + static_cast<std::size_t>(__builtin_ctzll(rest)));
    }
  }
}

inline std::uint64_t bits_of(const double value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  return bits;
}

// What SplitMix64 adds to its state at each step.
constexpr std::uint64_t kGoldenStep = 0x9e3779b97f4a7c15ULL;

// SplitMix64's finaliser: every bit of the input moves every bit of the output.
constexpr std::uint64_t mix_bits(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9ULL;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebULL;
  return bits ^ (bits >> 31U);
}

}  // namespace partialrules

#endif
