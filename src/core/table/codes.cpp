#include "core/table/codes.h"

#include <array>
#include <cmath>

#include "core/table/buckets.h"

namespace partialrules {
namespace {

void encode_levels(const ColumnView& column, const ColumnBins& bins,
                   const std::size_t rows, Code* const codes) {
  for (std::size_t row = 0; row < rows; ++row) {
    const int level = column.integers[row];
    codes[row] = level < 1
                     ? static_cast<Code>(bins.count)
                     : bins.level_codes[static_cast<std::size_t>(level - 1)];
  }
}

// A value's bucket settles all cuts but those in that bucket, which are often
// one or none. A binary search takes the rest, for several rows at once so that
// their loads overlap. Padding the cuts gives all rows the same steps.
void encode_numbers(const ColumnView& column, const ColumnBins& bins,
                    const std::size_t rows, Code* const codes) {
  const Buckets bucket({bins.cuts.data(), nullptr}, bins.cuts.size());
  std::array<Code, Buckets::kCount + 1> cuts_before{};
  std::size_t span = 1;  // A power of two above the cuts in any bucket.
  std::size_t filled = 0;
  for (std::size_t cut = 0; cut <= bins.cuts.size(); ++cut) {
    const std::size_t own =
        cut < bins.cuts.size() ? bucket(bins.cuts[cut]) : Buckets::kCount;
    for (; filled <= own; ++filled) {
      cuts_before[filled] = static_cast<Code>(cut);
    }
    if (cut + 1 == cuts_before[own] + span) span *= 2;
  }
  std::vector<double> padded = bins.cuts;
  padded.resize(padded.size() + span, HUGE_VAL);
  constexpr std::size_t kBatch = 8;
  column.for_each_batch<kBatch>(
      rows, [&, cuts = padded.data(), missing = bins.count](
                const std::size_t first, const double* const values,
                const auto size) {
        const std::size_t count = size;
        std::array<std::size_t, kBatch> below{};
#pragma GCC unroll 8
        for (std::size_t i = 0; i < count; ++i) {
          below[i] = cuts_before[bucket(values[i])];
        }
        for (std::size_t step = span / 2; step > 0; step /= 2) {
#pragma GCC unroll 8
          for (std::size_t i = 0; i < count; ++i) {
            below[i] += step * static_cast<std::size_t>(
                                   cuts[below[i] + step - 1] < values[i]);
          }
        }
#pragma GCC unroll 8
        for (std::size_t i = 0; i < count; ++i) {
          codes[first + i] =
              static_cast<Code>(std::isnan(values[i]) ? missing : below[i]);
        }
      });
}

}  // namespace

void encode_column(const ColumnView& column, const ColumnBins& bins,
                   const std::size_t rows, Code* const codes) {
  const auto encode = bins.level_codes.empty() ? encode_numbers : encode_levels;
  encode(column, bins, rows, codes);
}

}  // namespace partialrules
