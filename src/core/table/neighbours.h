// Nearest rows by bin codes: ordered columns differ by their distance in
// quantiles, and categories by whether they are equal.
#ifndef PARTIALRULES_CORE_TABLE_NEIGHBOURS_H_
#define PARTIALRULES_CORE_TABLE_NEIGHBOURS_H_

#include <algorithm>
#include <cstdlib>

#include "core/table/binned_table.h"

namespace partialrules {

class RowDistance {
 public:
  explicit RowDistance(const BinnedTable& table)
      : width_((table.columns() + kChunk - 1) / kChunk * kChunk),
        places_(static_cast<arma::uword>(width_), table.codes.n_rows,
                arma::fill::zeros) {
    for (std::size_t column = 0; column < table.columns(); ++column) {
      const ColumnBins& bins = table.bins[column];
      const bool spread = bins.level_codes.empty() && bins.count < kFar;
      const std::size_t step =
          spread ? kFar / std::max<std::size_t>(bins.count - 1, 1) : 1;
      const Code* const codes = table.column_codes(column);
      for (std::size_t row = 0; row < table.rows(); ++row) {
        places_[row * width_ + column] = static_cast<Code>(codes[row] * step);
      }
      scales_.push_back(bins.level_codes.empty() ? 1 : kFar);
    }
    scales_.resize(width_);
  }

  int operator()(const std::size_t a, const std::size_t b) const {
    const Code* const x = places_.memptr() + a * width_;
    const Code* const y = places_.memptr() + b * width_;
    int total = 0;
    // Chunks of a fixed length, which compilers turn into vector code.
    for (std::size_t first = 0; first < width_; first += kChunk) {
      std::int16_t sum = 0;
      for (std::size_t i = first; i < first + kChunk; ++i) {
        const auto gap = static_cast<std::int16_t>(std::max(x[i], y[i]) -
                                                   std::min(x[i], y[i]));
        const auto scaled = static_cast<std::int16_t>(gap * scales_[i]);
        sum = static_cast<std::int16_t>(sum +
                                        std::min<std::int16_t>(scaled, kFar));
      }
      total += sum;
    }
    return total;
  }

 private:
  static constexpr std::size_t kChunk = 16;
  static constexpr std::size_t kFar = 127;

  std::size_t width_;
  Matrix<Code> places_;
  std::vector<std::int16_t> scales_;
};

// For each row, its `count` nearest among the other rows of `pool`, which must
// hold more than `count`. Ties go to the earlier row.
inline Matrix<Row> nearest_rows(const BinnedTable& table, const Rows& pool,
                                const std::size_t count, Runtime& runtime) {
  const RowDistance distance(table);
  Matrix<Row> nearest(static_cast<arma::uword>(count), table.codes.n_rows);
  runtime.parallel_for(table.rows(), [&](const std::size_t row, std::size_t) {
    std::vector<std::pair<int, Row>> found(
        count, {std::numeric_limits<int>::max(), 0});
    for (const Row other : pool) {
      const std::pair<int, Row> entry{distance(row, other), other};
      if (other == row || entry.first >= found.back().first) continue;
      found.pop_back();
      found.insert(std::upper_bound(found.begin(), found.end(), entry), entry);
    }
    for (std::size_t i = 0; i < count; ++i) {
      nearest[row * count + i] = found[i].second;
    }
  });
  return nearest;
}

}  // namespace partialrules

#endif
