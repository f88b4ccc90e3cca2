// The barest loops that could do each kernel's job, to measure the machine.
#include <Rcpp.h>

#include <array>
#include <cstdint>
#include <vector>

// Counts the bits of 4 * `rounds` words that never leave the registers.
__attribute__((target("popcnt"))) static double popcounts(const int rounds) {
  std::array<std::uint64_t, 4> words{~0ULL, ~1ULL, ~2ULL, ~3ULL};
  for (int round = 0; round < rounds; ++round) {
#pragma GCC unroll 4
    for (std::uint64_t& word : words)
      asm volatile("popcnt %0, %0" : "+r"(word));
  }
  return static_cast<double>(words[0]);
}

// [[Rcpp::export]]
double peak_popcount(const int rounds) { return popcounts(rounds); }

// [[Rcpp::export]]
double peak_read(const Rcpp::NumericVector& values) {
  const double* const data = values.begin();
  const R_xlen_t size = values.size();
  double sum = 0;
  for (R_xlen_t i = 0; i < size; i += 8) sum += data[i];  // One a cache line.
  return sum;
}

// Adds one to scattered counters that fit in the first-level cache.
// [[Rcpp::export]]
int peak_scatter(const Rcpp::IntegerVector& slots, const int rounds) {
  const std::vector<std::uint16_t> places(slots.begin(), slots.end());
  std::vector<int> counts(1024);
  for (int round = 0; round < rounds; ++round) {
#pragma GCC unroll 4
    for (const std::uint16_t place : places) ++counts[place];
  }
  return counts[0];
}
