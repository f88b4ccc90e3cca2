// The tally of any one or two conditions on a column, from its histogram.
#ifndef PARTIALRULES_CORE_COLUMN_SUMS_H_
#define PARTIALRULES_CORE_COLUMN_SUMS_H_

#include <algorithm>

#include "core/binned_table.h"
#include "core/scores.h"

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

  Units total_weight() const { return sums_[(values_ + 1) * width_]; }

  // Valid until the next call.
  const Units* tally(const Condition& condition) {
    for (std::size_t lane = 0; lane < width_; lane += kLanes) {
      store_lanes(&tally_[lane], sum_within(condition, 0, values_ + 1, lane));
    }
    return tally_.data();
  }

  Lanes sum_lanes(const Condition& a, const Condition& b,
                  const std::size_t lane) const {
    const Lanes inside = sum_within(a, b.low, b.high + 1, lane);
    return b.negated ? sum_within(a, 0, values_, lane) - inside : inside;
  }

 private:
  // Of the codes from `begin` up to `end`, those that meet `condition`.
  Lanes sum_within(const Condition& condition, const std::size_t begin,
                   const std::size_t end, const std::size_t lane) const {
    const auto below = [&](const std::size_t code) {
      return load_lanes(&sums_[std::clamp(code, begin, end) * width_ + lane]);
    };
    const Lanes inside = below(condition.high + 1) - below(condition.low);
    return condition.negated ? below(values_) - below(0) - inside : inside;
  }

  std::size_t width_;
  std::size_t values_ = 0;
  std::vector<Units> sums_;
  std::vector<Units> tally_;
};

}  // namespace partialrules

#endif
