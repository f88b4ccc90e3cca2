// Estimates of the exact searches' work, in steps of about a nanosecond. They
// depend on the table alone, so every machine makes the same choice.
#include <cmath>

#include "core/search/histograms.h"
#include "core/search/packed_rows.h"
#include "core/search/search.h"

namespace partialrules {
namespace {

double count_subsets(const double items, const std::size_t size) {
  double count = 1;
  for (std::size_t i = 0; i < size; ++i) {
    const auto taken = static_cast<double>(i);
    count *= std::max(1.0, (items - taken) / (taken + 1));
  }
  return count;
}

}  // namespace

ExactPlan plan_exact(const BinnedTable& table, const Scores& scores,
                     const std::size_t max_terms, const double runs,
                     const double kept) {
  const auto rows = static_cast<double>(table.rows());
  const auto columns = static_cast<double>(table.columns());
  const auto conditions = static_cast<double>(table.conditions.size());
  const auto terms = static_cast<double>(max_terms);
  const double lanes = static_cast<double>(scores.width()) / kLanes;
  const double rows_run =
      rows * (kept < 1 ? (1 - std::pow(kept, runs)) / (1 - kept) : runs);
  if (max_terms == 1) {
    return {SearchMethod::kHistograms,
            lanes * (2 * rows * columns + 5 * runs * conditions)};
  }

  const double pairs = columns * (columns + 1) / 2;
  const double scans = runs * (3 * Histograms::pair_slots(table) + 100 * pairs);
  const double bytes = Histograms::pair_slots(table) * lanes * sizeof(Lanes);
  const double subtracted =
      std::min(1.0, Histograms::usual_room(table) / (1 + bytes));
  double by_histograms =
      pairs * (subtracted * 2 * rows + (1 - subtracted) * rows_run) + scans;
  if (max_terms > 2) {
    // Each prefix holds about half the rows for each of its conditions, and is
    // followed by only some of the pairs.
    by_histograms += count_subsets(conditions, max_terms - 2) *
                     (pairs * rows_run / std::pow(2, terms - 2) + scans) /
                     count_subsets(terms, 2);
  }
  by_histograms *= lanes;

  const auto by_bitsets = [&](const double kinds) {
    return 4 * conditions * rows +
           count_subsets(conditions, max_terms) *
               (rows_run / kWordBits / 4 + runs * kinds * (2 + lanes));
  };
  constexpr std::size_t kMostKinds = 512;
  if (by_bitsets(2) < by_histograms) {
    const std::size_t kinds =
        rows_by_kind(scores, list_rows(table.all_bits()), kMostKinds).size();
    const double work = by_bitsets(static_cast<double>(kinds));
    if (kinds < kMostKinds && work < by_histograms) {
      return {SearchMethod::kBitsets, work};
    }
  }
  return {SearchMethod::kHistograms, by_histograms};
}

}  // namespace partialrules
