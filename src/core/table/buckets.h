// Equal-width buckets over a column's finite values, and one for each infinity.
// A larger value never has an earlier bucket, and NaN has the first.
#ifndef PARTIALRULES_CORE_TABLE_BUCKETS_H_
#define PARTIALRULES_CORE_TABLE_BUCKETS_H_

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "core/table/column_view.h"

namespace partialrules {

class Buckets {
 public:
  static constexpr std::size_t kCount = 4096;

  Buckets(const ColumnView& column, const std::size_t rows) {
    // Several running ends, so that no comparison waits for the one before.
    constexpr std::size_t kWays = 4;
    std::array<double, kWays> lows{};
    std::array<double, kWays> highs{};
    lows.fill(HUGE_VAL);
    highs.fill(-HUGE_VAL);
    column.for_each_batch<kWays>(
        rows, [&](std::size_t, const double* const values, const auto size) {
          const std::size_t count = size;
#pragma GCC unroll 4
          for (std::size_t i = 0; i < count; ++i) {
            // An infinity becomes NaN, which no comparison picks.
            const double value = values[i] + values[i] * 0;
            lows[i] = std::min(lows[i], value);
            highs[i] = std::max(highs[i], value);
          }
        });
    low_ = *std::min_element(lows.begin(), lows.end());
    const double high = *std::max_element(highs.begin(), highs.end());
    const double scale = (kCount - 3) / (high - low_);
    divides_ = std::isfinite(scale) && scale > 0;
    scale_ = divides_ ? scale : 1;
  }

  // False for one value, or for a range that doubles cannot divide.
  bool divides() const { return divides_; }

  std::uint32_t operator()(const double value) const {
    const double place = (value - low_) * scale_ + 1;
    return static_cast<std::uint32_t>(std::min(last_, std::max(first_, place)));
  }

 private:
  // As constants, these would be compiled to branches that are hard to predict.
  double first_ = 0;
  double last_ = kCount - 1;
  double low_;
  double scale_;
  bool divides_;
};

}  // namespace partialrules

#endif
