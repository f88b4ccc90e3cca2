#include "core/runtime/kernels.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>

#if defined(__x86_64__) && defined(__GNUC__)
#define PARTIALRULES_POPCNT
// MinGW spills AVX registers to a stack that it does not align (GCC bug 54412).
#ifndef _WIN32
#define PARTIALRULES_AVX
#include <immintrin.h>
#endif
#endif

namespace partialrules {
namespace {

// Inlined into each caller, so that it takes on the caller's instruction set.
__attribute__((always_inline)) inline std::uint64_t count_by_word(
    const Word* const a, const Word* const b, const std::size_t words) {
  std::uint64_t count = 0;
  for (std::size_t w = 0; w < words; ++w) {
    count += static_cast<std::uint64_t>(__builtin_popcountll(a[w] & b[w]));
  }
  return count;
}

std::uint64_t count_portable(const Word* const a, const Word* const b,
                             const std::size_t words) {
  return count_by_word(a, b, words);
}

void mark_portable(const double* const values, const std::size_t rows,
                   const double low, const double high, Word* const bits) {
  for (std::size_t start = 0; start < rows; start += kWordBits) {
    const std::size_t count = std::min(kWordBits, rows - start);
    Word word = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const double value = values[start + i];
      const Word inside =
          static_cast<Word>(value >= low) & static_cast<Word>(value <= high);
      word |= inside << i;
    }
    bits[start / kWordBits] = word;
  }
}

void add_codes_portable(const std::uint8_t* const codes, const std::size_t rows,
                        const std::uint8_t low, const std::uint8_t high,
                        Word* const bits) {
  using Bytes = std::uint8_t __attribute__((vector_size(16)));
  constexpr Bytes kBits = {1, 2, 4, 8, 16, 32, 64, 128,
                           1, 2, 4, 8, 16, 32, 64, 128};
  // A product with this has the sum of a word's bytes in its top byte.
  constexpr Word kOnes = 0x0101010101010101;
  const auto span = static_cast<std::uint8_t>(high - low);
  std::size_t row = 0;
  for (; row + sizeof(Bytes) <= rows; row += sizeof(Bytes)) {
    Bytes bytes;
    std::memcpy(&bytes, codes + row, sizeof bytes);
    bytes = reinterpret_cast<Bytes>(bytes - low <= span) & kBits;
    std::array<Word, 2> halves{};
    std::memcpy(halves.data(), &bytes, sizeof bytes);
    bits[row / kWordBits] |=
        ((halves[0] * kOnes >> 56U) | (halves[1] * kOnes >> 56U << 8U))
        << (row % kWordBits);
  }
  for (; row < rows; ++row) {
    if (codes[row] >= low && codes[row] <= high) set_bit(bits, row);
  }
}

#ifdef PARTIALRULES_POPCNT
__attribute__((target("popcnt"))) std::uint64_t count_popcnt(
    const Word* const a, const Word* const b, const std::size_t words) {
  return count_by_word(a, b, words);
}
#endif

#ifdef PARTIALRULES_AVX
// Looks up each half byte's count in a register (Mula, Kurz and Lemire, 2018).
__attribute__((target("avx2,popcnt"))) std::uint64_t count_avx2(
    const Word* const a, const Word* const b, const std::size_t words) {
  if (words < 8) return count_by_word(a, b, words);
  const __m256i table = _mm256_broadcastsi128_si256(
      _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
  const __m256i half = _mm256_set1_epi8(0x0f);
  const __m256i zero = _mm256_setzero_si256();
  const std::size_t whole = words - words % 4;
  __m256i totals = zero;
  for (std::size_t w = 0; w < whole;) {
    // A byte gains at most 8 a step, so 31 steps cannot overflow it.
    const std::size_t stop = std::min(whole, w + std::size_t{31} * 4);
    __m256i bytes = zero;
    for (; w < stop; w += 4) {
      const __m256i both = _mm256_and_si256(
          _mm256_loadu_si256(reinterpret_cast<const __m256i*>(a + w)),
          _mm256_loadu_si256(reinterpret_cast<const __m256i*>(b + w)));
      const __m256i low = _mm256_and_si256(both, half);
      const __m256i high = _mm256_and_si256(_mm256_srli_epi16(both, 4), half);
      bytes = _mm256_add_epi8(bytes, _mm256_shuffle_epi8(table, low));
      bytes = _mm256_add_epi8(bytes, _mm256_shuffle_epi8(table, high));
    }
    totals = _mm256_add_epi64(totals, _mm256_sad_epu8(bytes, zero));
  }
  const auto sum = totals[0] + totals[1] + totals[2] + totals[3];
  return static_cast<std::uint64_t>(sum) +
         count_by_word(a + whole, b + whole, words - whole);
}

__attribute__((target("avx512f,avx512vpopcntdq,popcnt"))) std::uint64_t
count_avx512(const Word* const a, const Word* const b,
             const std::size_t words) {
  if (words < 8) return count_by_word(a, b, words);
  const std::size_t whole = words - words % 8;
  __m512i totals = _mm512_setzero_si512();
  for (std::size_t w = 0; w < whole; w += 8) {
    const __m512i both =
        _mm512_and_si512(_mm512_loadu_si512(a + w), _mm512_loadu_si512(b + w));
    totals = _mm512_add_epi64(totals, _mm512_popcnt_epi64(both));
  }
  std::array<std::uint64_t, 8> lanes{};
  _mm512_storeu_si512(lanes.data(), totals);
  std::uint64_t count = count_by_word(a + whole, b + whole, words - whole);
  for (const std::uint64_t lane : lanes) count += lane;
  return count;
}

__attribute__((target("avx2"))) void mark_avx2(const double* const values,
                                               const std::size_t rows,
                                               const double low,
                                               const double high,
                                               Word* const bits) {
  const __m256d lows = _mm256_set1_pd(low);
  const __m256d highs = _mm256_set1_pd(high);
  const std::size_t whole = rows - rows % kWordBits;
  for (std::size_t start = 0; start < whole; start += kWordBits) {
    Word word = 0;
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kWordBits; i += 4) {
      const __m256d four = _mm256_loadu_pd(values + start + i);
      const __m256d inside =
          _mm256_and_pd(_mm256_cmp_pd(four, lows, _CMP_GE_OQ),
                        _mm256_cmp_pd(four, highs, _CMP_LE_OQ));
      word |= static_cast<Word>(_mm256_movemask_pd(inside)) << i;
    }
    bits[start / kWordBits] = word;
  }
  mark_portable(values + whole, rows - whole, low, high,
                bits + whole / kWordBits);
}

__attribute__((target("avx2"))) void add_codes_avx2(
    const std::uint8_t* const codes, const std::size_t rows,
    const std::uint8_t low, const std::uint8_t high, Word* const bits) {
  const __m256i lows = _mm256_set1_epi8(static_cast<char>(low));
  const __m256i highs = _mm256_set1_epi8(static_cast<char>(high));
  const std::size_t whole = rows - rows % kWordBits;
  for (std::size_t start = 0; start < whole; start += kWordBits) {
    Word word = 0;
#pragma GCC unroll 2
    for (std::size_t i = 0; i < kWordBits; i += sizeof(__m256i)) {
      const __m256i some = _mm256_loadu_si256(
          reinterpret_cast<const __m256i*>(codes + start + i));
      const __m256i clamped =
          _mm256_min_epu8(_mm256_max_epu8(some, lows), highs);
      const int inside = _mm256_movemask_epi8(_mm256_cmpeq_epi8(some, clamped));
      word |= Word{static_cast<std::uint32_t>(inside)} << i;
    }
    bits[start / kWordBits] |= word;
  }
  add_codes_portable(codes + whole, rows - whole, low, high,
                     bits + whole / kWordBits);
}
#endif

std::vector<Kernels> detect_kernels() {
  std::vector<Kernels> found{
      {"portable", count_portable, mark_portable, add_codes_portable}};
#ifdef PARTIALRULES_POPCNT
  if (!__builtin_cpu_supports("popcnt")) return found;
  found.push_back({"popcnt", count_popcnt, mark_portable, add_codes_portable});
#endif
#ifdef PARTIALRULES_AVX
  if (!__builtin_cpu_supports("avx2")) return found;
  found.push_back({"avx2", count_avx2, mark_avx2, add_codes_avx2});
  if (__builtin_cpu_supports("avx512f") &&
      __builtin_cpu_supports("avx512vpopcntdq")) {
    found.push_back({"avx512", count_avx512, mark_avx2, add_codes_avx2});
  }
#endif
  return found;
}

}  // namespace

const std::vector<Kernels>& supported_kernels() {
  static const std::vector<Kernels> kernels = detect_kernels();
  return kernels;
}

const Kernels& kernels_named(const std::string& name) {
  if (name == "auto") return supported_kernels().back();
  for (const Kernels& kernels : supported_kernels()) {
    if (name == kernels.name) return kernels;
  }
  throw std::invalid_argument("This processor has no " + name +
                              " instructions.");
}

}  // namespace partialrules
