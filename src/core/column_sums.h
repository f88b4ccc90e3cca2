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
      store_lanes(&tally_[lane],
                  sum_lanes({0, 0, values_, false}, condition, lane));
    }
    return tally_.data();
  }

  Lanes sum_lanes(const Condition& a, const Condition& b,
                  const std::size_t lane) const {
    Lanes sum{};
    for (const Span& x : spans(a)) {
      for (const Span& y : spans(b)) {
        const std::size_t begin = std::max(x.begin, y.begin);
        const std::size_t end = std::min(x.end, y.end);
        if (begin >= end) continue;
        sum += load_lanes(&sums_[end * width_ + lane]) -
               load_lanes(&sums_[begin * width_ + lane]);
      }
    }
    return sum;
  }

 private:
  struct Span {
    std::size_t begin;
    std::size_t end;
  };

  std::array<Span, 2> spans(const Condition& condition) const {
    if (!condition.negated)
      return {{{condition.low, condition.high + 1}, {0, 0}}};
    return {{{0, condition.low}, {condition.high + 1, values_}}};
  }

  std::size_t width_;
  std::size_t values_ = 0;
  std::vector<Units> sums_;
  std::vector<Units> tally_;
};

}  // namespace partialrules

#endif
