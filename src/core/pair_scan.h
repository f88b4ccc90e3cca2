// Every rule of two more conditions on a pair of columns, from their joint
// histogram.
#ifndef PARTIALRULES_CORE_PAIR_SCAN_H_
#define PARTIALRULES_CORE_PAIR_SCAN_H_

#include "core/search.h"

namespace partialrules {

// A few conditions that all imply `widest` and are implied by `narrowest`.
struct Chain {
  std::vector<ConditionId> ids;
  ConditionId narrowest = 0;
  ConditionId widest = 0;
};

struct ColumnChains {
  std::size_t column = 0;
  std::vector<Chain> chains;
};

inline std::vector<ColumnChains> chain_conditions(
    const BinnedTable& table, const std::vector<ConditionId>& ids) {
  constexpr std::size_t kLongest = 6;
  const auto within = [&](const ConditionId inner, const ConditionId outer) {
    const Condition& a = table.conditions[inner];
    const Condition& b = table.conditions[outer];
    return !a.negated && !b.negated && a.low >= b.low && a.high <= b.high;
  };
  std::vector<ColumnChains> columns;
  for (const ConditionId id : ids) {
    const std::size_t column = table.conditions[id].column;
    if (columns.empty() || columns.back().column != column) {
      columns.push_back({column, {}});
    }
    std::vector<Chain>& chains = columns.back().chains;
    const bool room = !chains.empty() && chains.back().ids.size() < kLongest;
    if (room && within(chains.back().widest, id)) {
      chains.back().widest = id;
    } else if (room && within(id, chains.back().narrowest)) {
      chains.back().narrowest = id;
    } else {
      chains.push_back({{}, id, id});
    }
    chains.back().ids.push_back(id);
  }
  return columns;
}

class PairScan {
 public:
  PairScan(const BinnedTable& table, const std::size_t width)
      : table_(&table), width_(width), tally_(width) {}

  // `cells` is the joint histogram of two different columns.
  void scan(const ColumnChains& a, const ColumnChains& b,
            const Units* const cells, Narrowing& narrowing) {
    accumulate(a.column, b.column, cells);
    const std::size_t size = narrowing.prefix().size() + 2;
    for (const Chain& x : a.chains) {
      for (const Chain& y : b.chains) {
        // No rule in the block outweighs its widest or undercuts its narrowest.
        const Units weight = sum_lanes(x.widest, y.widest, 0)[0];
        if (weight < narrowing.best().objective().min_weight) continue;
        const std::int64_t cost =
            narrowing.least_cost(tally(x.narrowest, y.narrowest));
        if (!narrowing.best().competes(weight, cost, size)) continue;
        for (const ConditionId i : x.ids) {
          for (const ConditionId j : y.ids)
            narrowing.offer({i, j}, tally(i, j));
        }
      }
    }
  }

 private:
  // Entry (i, j) of `sums_` becomes the tally of the codes below i and j.
  void accumulate(const std::size_t a, const std::size_t b,
                  const Units* const cells) {
    values_a_ = table_->bins[a].count;
    values_b_ = table_->bins[b].count;
    const std::size_t width = width_;
    const std::size_t line = table_->slots(b) * width;
    stride_ = line + width;
    sums_.resize(std::max(sums_.size(), (table_->slots(a) + 1) * stride_));
    std::fill_n(sums_.begin(), stride_, 0);
    for (std::size_t i = 0; i <= values_a_; ++i) {
      const Units* const from = cells + i * line;
      const Units* const above = &sums_[i * stride_ + width];
      Units* const to = &sums_[(i + 1) * stride_];
      for (std::size_t lane = 0; lane < width; lane += kLanes) {
        Lanes running{};
        store_lanes(to + lane, running);
        for (std::size_t j = lane; j < line; j += width) {
          running += load_lanes(from + j);
          store_lanes(to + width + j, running + load_lanes(above + j));
        }
      }
    }
  }

  Lanes sum_lanes(const ConditionId first, const ConditionId second,
                  const std::size_t lane) const {
    const Condition& x = table_->conditions[first];
    const Condition& y = table_->conditions[second];
    const auto below = [&](const std::size_t j) {
      const Units* const at = &sums_[j * width_ + lane];
      const Lanes inside = load_lanes(at + (x.high + 1) * stride_) -
                           load_lanes(at + x.low * stride_);
      return x.negated ? load_lanes(at + values_a_ * stride_) - inside : inside;
    };
    const Lanes inside = below(y.high + 1) - below(y.low);
    return y.negated ? below(values_b_) - inside : inside;
  }

  const Units* tally(const ConditionId first, const ConditionId second) {
    for (std::size_t lane = 0; lane < width_; lane += kLanes) {
      store_lanes(&tally_[lane], sum_lanes(first, second, lane));
    }
    return tally_.data();
  }

  const BinnedTable* table_;
  std::size_t width_;
  std::size_t values_a_ = 0;
  std::size_t values_b_ = 0;
  std::size_t stride_ = 0;
  std::vector<Units> sums_;
  std::vector<Units> tally_;
};

}  // namespace partialrules

#endif
