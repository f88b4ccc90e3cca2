// A column of the host's table, read in place.
#ifndef PARTIALRULES_CORE_TABLE_COLUMN_VIEW_H_
#define PARTIALRULES_CORE_TABLE_COLUMN_VIEW_H_

#include <array>
#include <cstddef>
#include <limits>
#include <type_traits>

namespace partialrules {

// Holds either doubles or integers. Missing is NaN, or the lowest integer.
struct ColumnView {
  const double* doubles = nullptr;
  const int* integers = nullptr;

  double operator[](const std::size_t row) const {
    if (integers == nullptr) return doubles[row];
    return integers[row] == std::numeric_limits<int>::min()
               ? std::numeric_limits<double>::quiet_NaN()
               : integers[row];
  }

  // `count` rows from `first` as doubles, using `buffer` only if it must.
  const double* read(const std::size_t first, const std::size_t count,
                     double* const buffer) const {
    if (integers == nullptr) return doubles + first;
    for (std::size_t i = 0; i < count; ++i) buffer[i] = (*this)[first + i];
    return buffer;
  }

  // Calls visit(first, values, count) on `kSize` rows at a time. Until the last
  // call `count` is a constant, so that loops over it can be unrolled. Copy it
  // to a plain number first, or GCC 12 warns and ignores `#pragma GCC unroll`.
  template <std::size_t kSize, typename Visit>
  void for_each_batch(const std::size_t rows, const Visit& visit) const {
    std::array<double, kSize> buffer{};
    std::size_t first = 0;
    for (; first + kSize <= rows; first += kSize) {
      visit(first, read(first, kSize, buffer.data()),
            std::integral_constant<std::size_t, kSize>());
    }
    visit(first, read(first, rows - first, buffer.data()), rows - first);
  }
};

}  // namespace partialrules

#endif
