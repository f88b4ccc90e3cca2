// The tally of any condition on a column, from its histogram.
#ifndef PARTIALRULES_CORE_SEARCH_COLUMN_SUMS_H_
#define PARTIALRULES_CORE_SEARCH_COLUMN_SUMS_H_

#include "core/search/scores.h"
#include "core/table/binned_table.h"

namespace partialrules {

class ColumnSums {
 public:
  explicit ColumnSums(const std::size_t width) : width_(width), tally_(width) {}

  void load(const Units* const cells, const std::size_t slots) {
    values_ = slots - 1;
    sums_.assign((slots + 1) * width_, 0);
    for (std::size_t at = 0; at < slots * width_; at += kLanes) {
      store_lanes(&sums_[at + width_],
                  load_lanes(&sums_[at]) + load_lanes(cells + at));
    }
  }

  Units total_weight() const { return *below(values_ + 1); }

  // Valid until the next call.
  const Units* tally(const Condition& condition) {
    Units* const tally = tally_.data();
    subtract(below(condition.high + 1), below(condition.low), width_, tally);
    if (condition.negated) subtract(below(values_), tally, width_, tally);
    return tally;
  }

 private:
  const Units* below(const std::size_t code) const {
    return &sums_[code * width_];
  }

  std::size_t width_;
  std::size_t values_ = 0;
  std::vector<Units> sums_;
  std::vector<Units> tally_;
};

}  // namespace partialrules

#endif
