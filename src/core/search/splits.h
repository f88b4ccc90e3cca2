// Conditions come in opposite pairs, such as `<=` and `>` at one cut. A split
// is such a pair, so that one tally and a subtraction serve both.
#ifndef PARTIALRULES_CORE_SEARCH_SPLITS_H_
#define PARTIALRULES_CORE_SEARCH_SPLITS_H_

#include <algorithm>
#include <optional>

#include "core/table/binned_table.h"

namespace partialrules {

struct Split {
  // The codes from `begin` up to `end` are inside, and other values outside.
  std::size_t begin = 0;
  std::size_t end = 0;
  std::optional<ConditionId> inside;
  std::optional<ConditionId> outside;
};

struct ColumnSplits {
  std::size_t column = 0;
  std::vector<Split> splits;
};

// `ids` are ascending.
inline std::vector<ColumnSplits> split_conditions(
    const BinnedTable& table, const std::vector<ConditionId>& ids) {
  std::vector<ColumnSplits> columns;
  std::size_t next = 0;
  for (const ConditionId id : ids) {
    const Condition& condition = table.conditions[id];
    if (columns.empty() || columns.back().column != condition.column) {
      columns.push_back({condition.column, {}});
      next = 0;
    }
    const ColumnBins& bins = table.bins[condition.column];
    // A `>` is the outside of the `<=` at its cut.
    const bool above = bins.level_codes.empty() && condition.low > 0 &&
                       condition.high + 1 == bins.count;
    const std::size_t begin = above ? 0 : condition.low;
    const std::size_t end = above ? condition.low : condition.high + 1;
    const auto same = [begin, end](const Split& split) {
      return split.begin == begin && split.end == end;
    };
    // Opposites come in the same order, so the search resumes where it ended.
    std::vector<Split>& splits = columns.back().splits;
    const bool outside = above || condition.negated;
    auto split = splits.end();
    if (outside) {
      split = std::find_if(splits.begin() + static_cast<std::ptrdiff_t>(next),
                           splits.end(), same);
    }
    if (split == splits.end()) {
      split = splits.insert(split, {begin, end, {}, {}});
    } else {
      next = static_cast<std::size_t>(split - splits.begin()) + 1;
    }
    (outside ? split->outside : split->inside) = id;
  }
  return columns;
}

}  // namespace partialrules

#endif
