// A rule's excess is its cost less the hurdle's rate times its weight, and must
// not pass the hurdle's allowance. Excess adds up over rows. So with E for the
// rows inside both splits x and y, X and Y for those inside one and with a
// value in the other column, and V for those with both values, the four rules
// have E, X - E, Y - E and V - X - Y + E. Each test compares E with a bar.
#include "core/search/pair_scan.h"

#include <cmath>
#include <limits>

namespace partialrules {
namespace {

// With W for the total weight, each of E, X, Y and V is rounded five times, by
// at most 2^-24 W. Joining them with the allowance A rounds four times more, so
// a test is out by under 30 * 2^-24 (W + |A|). The screen leans by twice that.
constexpr double kLean = 4e-6;

// Lanes `lane` to `lane + 3` of four tallies, each as one vector.
__attribute__((always_inline)) inline std::array<Lanes, kLanes> transposed(
    const Units* const line, const std::size_t* const places,
    const std::size_t lane) {
  const auto weave = [](const Lanes a, const Lanes b) {
    return std::array<Lanes, 2>{Lanes{a[0], b[0], a[1], b[1]},
                                Lanes{a[2], b[2], a[3], b[3]}};
  };
  const auto tally = [=](const std::size_t i) {
    return load_lanes(line + places[i] + lane);
  };
  const std::array<Lanes, 2> even = weave(tally(0), tally(2));
  const std::array<Lanes, 2> odd = weave(tally(1), tally(3));
  const std::array<Lanes, 2> low = weave(even[0], odd[0]);
  const std::array<Lanes, 2> high = weave(even[1], odd[1]);
  return {low[0], low[1], high[0], high[1]};
}

// Calls visit(label, excess) for four tallies, and returns their weights.
template <typename Classes, typename Visit>
__attribute__((always_inline)) inline Lanes for_each_excess(
    const Units* const line, const std::size_t* const places,
    const Classes classes, const float rate, const Visit& visit) {
  std::array<Lanes, kLanes> parts = transposed(line, places, 0);
  const Lanes weight = parts[0];
  const Floats due = as_floats(weight) * rate;
  const auto visit_parts =
      [&](const std::size_t lane, const std::size_t from)
          __attribute__((always_inline)) {
#pragma GCC unroll 4
            for (std::size_t i = from; i < kLanes; ++i) {
              if (lane + i <= classes) {
                visit(lane + i - 1, as_floats(parts[i]) - due);
              }
            }
          };
  visit_parts(0, 1);
  for (std::size_t lane = kLanes; lane <= classes; lane += kLanes) {
    parts = transposed(line, places, lane);
    visit_parts(lane, 0);
  }
  return weight;
}

}  // namespace

PairScan::PairScan(const BinnedTable& table, const Scores& scores)
    : table_(&table),
      classes_(scores.classes()),
      sums_(scores.width()),
      tallies_(3 * scores.width()),
      line_bars_(2 * classes_) {}

void PairScan::prepare(const ColumnSplits& b, const Units* const values,
                       const Hurdle& hurdle) {
  constexpr Units kAll = std::numeric_limits<Units>::max();
  const auto light =
      static_cast<Units>(std::min<std::int64_t>(hurdle.weight - 1, kAll));
  rate_ = static_cast<float>(hurdle.rate);
  allowance_ = static_cast<float>(
      hurdle.allowance +
      kLean * (sums_.total_weight() + std::fabs(hurdle.allowance)));
  groups_.resize(groups_of_lanes(b.splits.size()));
  group_bars_.resize(groups_.size() * classes_);
  for (std::size_t g = 0; g < groups_.size(); ++g) {
    Group& group = groups_[g];
    group.weight = for_each_excess(
        values, &sums_.places()[g * kLanes], classes_, rate_,
        [&](const std::size_t label, const Floats excess) {
          group_bars_[g * classes_ + label] = excess - allowance_;
        });
    for (std::size_t i = 0; i < kLanes; ++i) {
      const Split& y = b.splits[std::min(g * kLanes + i, b.splits.size() - 1)];
      group.light_inside[i] = y.inside ? light : kAll;
      group.light_outside[i] = y.outside ? light : kAll;
    }
  }
}

// Might a rule that joins `x` with any split win? `Classes` is a constant for
// two classes, which removes the inner loops.
template <typename Classes>
bool PairScan::screen(const Split& x, const Units* const line,
                      const Units* const values, const Classes classes) {
  const Units* const in_x = line + sums_.place_of_values();
  const Units* const in_all = values + sums_.place_of_values();
  const float rate = rate_;
  const float allowance = allowance_;
  Floats* const line_bars = line_bars_.data();
  for (std::size_t label = 0; label < classes; ++label) {
    const auto excess = [=](const Units* const tally) {
      return static_cast<float>(tally[1 + label]) -
             rate * static_cast<float>(tally[0]);
    };
    line_bars[2 * label] = Floats{} + (excess(in_x) - allowance);
    line_bars[2 * label + 1] =
        Floats{} + (excess(in_x) - excess(in_all) + 2 * allowance);
  }
  const Units weight_in_x = in_x[0];
  const Units weight_out_x = in_all[0] - in_x[0];
  const std::size_t* places = sums_.places().data();
  const Floats* group_bars = group_bars_.data();
  Lanes inside{};
  Lanes outside{};
  for (const Group& group : groups_) {
    std::array<Lanes, 4> cheap{};
    const Lanes both = for_each_excess(
        line, places, classes, rate,
        [&](const std::size_t label,
            const Floats excess) __attribute__((always_inline)) {
          cheap[0] |= excess <= allowance;
          cheap[1] |= excess >= line_bars[2 * label];
          cheap[2] |= excess >= group_bars[label];
          cheap[3] |= excess <= group_bars[label] + line_bars[2 * label + 1];
        });
    const Lanes only_y = group.weight - both;
    inside |= (cheap[0] & (both > group.light_inside)) |
              (cheap[1] & (weight_in_x - both > group.light_outside));
    outside |= (cheap[2] & (only_y > group.light_inside)) |
               (cheap[3] & (weight_out_x - only_y > group.light_outside));
    places += kLanes;
    group_bars += classes;
  }
  return (x.inside && any_lane(inside)) || (x.outside && any_lane(outside));
}

bool PairScan::passes(const Split& x, const Units* const line,
                      const Units* const values) {
  return classes_ == 2
             ? screen(x, line, values, std::integral_constant<std::size_t, 2>())
             : screen(x, line, values, classes_);
}

// Might a rule win that cuts the first column anywhere from code `first` to
// code `last`? At best it has the weight of the widest of them, and the costs
// of the narrowest.
bool PairScan::block_passes(const std::size_t first, const std::size_t last,
                            const Units* const values) {
  const std::size_t width = tallies_.size() / 3;
  const auto mixed = [&](const Units* const weights, const Units* const costs) {
    best_case_.assign(costs, costs + sums_.line_size());
    for (std::size_t at = 0; at < best_case_.size(); at += width) {
      best_case_[at] = weights[at];
    }
    return best_case_.data();
  };
  const Units* const low = sums_.line(0, first);
  const Units* const high = sums_.line(0, last);
  return passes({0, 0, 0, std::nullopt}, mixed(high, low), values) ||
         passes({0, 0, std::nullopt, 0}, mixed(low, high), values);
}

void PairScan::offer_line(const Split& x, const ColumnSplits& b,
                          const Units* const line, const Units* const values,
                          Narrowing& narrowing) {
  const std::size_t width = tallies_.size() / 3;
  Units* const out_x = tallies_.data();
  Units* const only_y = out_x + width;
  Units* const tally = only_y + width;
  const Units* const in_x = line + sums_.place_of_values();
  subtract(values + sums_.place_of_values(), in_x, width, out_x);
  // One column against itself meets each rule twice, so the conditions must
  // ascend. An absent one is below all others.
  const auto offer = [&](const std::optional<ConditionId> first, const Split& y,
                         const Units* const whole, const Units* const in_y) {
    if (!first) return;
    if (y.inside > first) narrowing.offer({*first, *y.inside}, in_y);
    if (y.outside > first) {
      subtract(whole, in_y, width, tally);
      narrowing.offer({*first, *y.outside}, tally);
    }
  };
  for (std::size_t j = 0; j < b.splits.size(); ++j) {
    const std::size_t place = sums_.places()[j];
    subtract(values + place, line + place, width, only_y);
    offer(x.inside, b.splits[j], in_x, line + place);
    offer(x.outside, b.splits[j], out_x, only_y);
  }
}

void PairScan::scan(const ColumnSplits& a, const ColumnSplits& b,
                    const Units* const cells, Narrowing& narrowing) {
  sums_.load(*table_, a.column, b, cells);
  const std::size_t count = table_->bins[a.column].count;
  const Units* const values = sums_.line(0, count);
  const std::size_t size = narrowing.prefix().size() + 2;
  std::optional<std::size_t> block;
  bool hopeful = true;
  prepare(b, values, narrowing.best().hurdle(size));
  for (const Split& x : a.splits) {
    if (sums_.in_blocks() && x.begin == 0) {
      const std::size_t first = x.end - x.end % PairSums::kBlock;
      if (block != first) {
        block = first;
        hopeful = block_passes(first, std::min(first + PairSums::kBlock, count),
                               values);
      }
      if (!hopeful) continue;
    }
    const Units* const line = sums_.line(x.begin, x.end);
    if (!passes(x, line, values)) continue;
    offer_line(x, b, line, values, narrowing);
    prepare(b, values, narrowing.best().hurdle(size));
  }
}

}  // namespace partialrules
