// The inner loops on bitsets, once for each instruction set. All versions give
// the same results, and the choice among them is made at run time.
#ifndef PARTIALRULES_CORE_RUNTIME_KERNELS_H_
#define PARTIALRULES_CORE_RUNTIME_KERNELS_H_

#include <string>
#include <vector>

#include "core/runtime/bits.h"

namespace partialrules {

struct Kernels {
  const char* name;
  // The number of bits set in both `a` and `b`.
  std::uint64_t (*count_both)(const Word* a, const Word* b, std::size_t words);
  // Sets the bit of each value in [low, high]; NaN is in no range.
  void (*mark_between)(const double* values, std::size_t rows, double low,
                       double high, Word* bits);
  // The same for codes, except that bits already set stay set.
  void (*add_codes)(const std::uint8_t* codes, std::size_t rows,
                    std::uint8_t low, std::uint8_t high, Word* bits);
};

// What this processor can run, slowest first.
const std::vector<Kernels>& supported_kernels();

// "auto" gives the fastest. Throws if `name` is not supported.
const Kernels& kernels_named(const std::string& name);

}  // namespace partialrules

#endif
