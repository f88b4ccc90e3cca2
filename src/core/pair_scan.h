// Every rule of two more conditions on a pair of columns, from their joint
// histogram.
#ifndef PARTIALRULES_CORE_PAIR_SCAN_H_
#define PARTIALRULES_CORE_PAIR_SCAN_H_

#include "core/column_sums.h"
#include "core/cutoff.h"
#include "core/search.h"

namespace partialrules {

// A few conditions that all imply `widest` and are implied by `narrowest`.
// They are a stretch of the caller's list, which must outlive the chain.
struct Chain {
  const ConditionId* begin() const { return first; }
  const ConditionId* end() const { return last; }

  const ConditionId* first = nullptr;
  const ConditionId* last = nullptr;
  ConditionId narrowest = 0;
  ConditionId widest = 0;
};

struct ColumnChains {
  std::size_t column = 0;
  std::vector<Chain> chains;
};

inline std::vector<ColumnChains> chain_conditions(
    const BinnedTable& table, const std::vector<ConditionId>& ids) {
  // The bounds are tight when a chain's two ends are of like size.
  const auto alike = [&](const ConditionId inner, const ConditionId outer) {
    const Condition& a = table.conditions[inner];
    const Condition& b = table.conditions[outer];
    return 2 * (b.high - b.low) <= 3 * (a.high - a.low) + 2;
  };
  const auto within = [&](const ConditionId inner, const ConditionId outer) {
    const Condition& a = table.conditions[inner];
    const Condition& b = table.conditions[outer];
    return !a.negated && !b.negated && a.low >= b.low && a.high <= b.high;
  };
  std::vector<ColumnChains> columns;
  for (const ConditionId& id : ids) {
    const std::size_t column = table.conditions[id].column;
    if (columns.empty() || columns.back().column != column) {
      columns.push_back({column, {}});
    }
    std::vector<Chain>& chains = columns.back().chains;
    const Chain* const last = chains.empty() ? nullptr : &chains.back();
    if (last != nullptr && within(last->widest, id) &&
        alike(last->narrowest, id)) {
      chains.back().widest = id;
    } else if (last != nullptr && within(id, last->narrowest) &&
               alike(id, last->widest)) {
      chains.back().narrowest = id;
    } else {
      chains.push_back({&id, &id, id, id});
    }
    ++chains.back().last;
  }
  return columns;
}

class PairScan {
 public:
  PairScan(const BinnedTable& table, const Scores& scores)
      : table_(&table),
        width_(scores.width()),
        tally_(width_),
        classes_(width_) {
    std::fill_n(&classes_[1], scores.classes(), -1);
  }

  // `cells` is the joint histogram of two different columns.
  void scan(const ColumnChains& a, const ColumnChains& b,
            const Units* const cells, Narrowing& narrowing) {
    accumulate(a.column, b.column, cells);
    if (width_ == kLanes) {
      scan_sums(a, b, std::integral_constant<std::size_t, kLanes>(), narrowing);
    } else {
      scan_sums(a, b, width_, narrowing);
    }
  }

  // The same for two conditions on the column that `sums` holds.
  void scan(const ColumnChains& column, const ColumnSums& sums,
            Narrowing& narrowing) {
    const auto line_of = [&sums](const Condition& x) {
      return [&sums, &x](const Condition& y, const std::size_t lane) {
        return sums.sum_lanes(x, y, lane);
      };
    };
    const Chain* const end = column.chains.data() + column.chains.size();
    for (const Chain* x = column.chains.data(); x != end; ++x) {
      // Chains on the same side of the cuts add nothing to each other.
      const Chain* y = x + 1;
      while (y != end && narrowing.nested(x->widest, y->widest) &&
             narrowing.nested(x->narrowest, y->narrowest))
        ++y;
      scan_chain(*x, y, end, line_of, width_, narrowing);
    }
  }

 private:
  // `Width` is a constant for up to three classes, which removes inner loops.
  template <typename Width>
  void scan_sums(const ColumnChains& a, const ColumnChains& b,
                 const Width width, Narrowing& narrowing) {
    const Units* const sums = sums_.data();
    const Units* const present = sums + table_->bins[a.column].count * stride_;
    const std::size_t values = table_->bins[b.column].count;
    const auto line_of = [=, stride = stride_](const Condition& x) {
      const Units* const low = sums + x.low * stride;
      const Units* const high = sums + (x.high + 1) * stride;
      return
          [=, negated = x.negated](const Condition& y, const std::size_t lane)
              __attribute__((always_inline)) {
                const auto below = [&](const std::size_t code) {
                  const std::size_t at = code * width + lane;
                  const Lanes inside =
                      load_lanes(high + at) - load_lanes(low + at);
                  return negated ? load_lanes(present + at) - inside : inside;
                };
                const Lanes inside = below(y.high + 1) - below(y.low);
                return y.negated ? below(values) - inside : inside;
              };
    };
    for (const Chain& x : a.chains) {
      scan_chain(x, b.chains.data(), b.chains.data() + b.chains.size(), line_of,
                 width, narrowing);
    }
  }

  // Tries the cutoff on each block of two chains, then on each line of a block,
  // then on each rule. line_of(x)(y, lane) gives the sums of x and y together.
  template <typename LineOf, typename Width>
  void scan_chain(const Chain& x, const Chain* const first,
                  const Chain* const last, const LineOf& line_of,
                  const Width width, Narrowing& narrowing) {
    const Condition* const conditions = table_->conditions.data();
    const Units* const classes = classes_.data();
    const std::size_t size = narrowing.prefix().size() + 2;
    Cutoff cutoff(narrowing.best(), size);
    const auto passes =
        [&](const auto& narrow, const ConditionId narrowest, const auto& wide,
            const ConditionId widest) __attribute__((always_inline)) {
          const Units weight = wide(conditions[widest], 0)[0];
          if (weight < cutoff.least_weight()) return false;
          for (std::size_t lane = 0; lane < width; lane += kLanes) {
            if (cutoff.passes(narrow(conditions[narrowest], lane),
                              wide(conditions[widest], lane), weight,
                              load_lanes(classes + lane)))
              return true;
          }
          return false;
        };
    const auto narrow = line_of(conditions[x.narrowest]);
    const auto wide = line_of(conditions[x.widest]);
    for (const Chain* y = first; y != last; ++y) {
      if (!passes(narrow, y->narrowest, wide, y->widest)) continue;
      for (const ConditionId i : x) {
        const auto line = line_of(conditions[i]);
        if (x.narrowest != x.widest &&
            !passes(line, y->narrowest, line, y->widest))
          continue;
        for (const ConditionId j : *y) {
          if (!passes(line, j, line, j)) continue;
          for (std::size_t lane = 0; lane < width; lane += kLanes) {
            store_lanes(&tally_[lane], line(conditions[j], lane));
          }
          narrowing.offer({i, j}, tally_.data());
          cutoff = Cutoff(narrowing.best(), size);
        }
      }
    }
  }

  // Entry (i, j) of `sums_` becomes the tally of the codes below i and j.
  void accumulate(const std::size_t a, const std::size_t b,
                  const Units* const cells) {
    const std::size_t width = width_;
    const std::size_t line = table_->slots(b) * width;
    stride_ = line + width;
    sums_.resize(std::max(sums_.size(), (table_->slots(a) + 1) * stride_));
    std::fill_n(sums_.begin(), stride_, 0);
    for (std::size_t i = 0; i < table_->slots(a); ++i) {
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

  const BinnedTable* table_;
  std::size_t width_;
  std::size_t stride_ = 0;
  std::vector<Units> sums_;
  std::vector<Units> tally_;
  std::vector<Units> classes_;  // All bits set in the lanes that hold a cost.
};

}  // namespace partialrules

#endif
