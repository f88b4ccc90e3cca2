// A quick test, on four classes at once, of whether rules could match the best
// so far. It works in single precision and leans to yes, so whatever passes is
// then compared exactly.
#ifndef PARTIALRULES_CORE_CUTOFF_H_
#define PARTIALRULES_CORE_CUTOFF_H_

#include <array>
#include <cmath>

#include "core/best_rule.h"

namespace partialrules {

class Cutoff {
 public:
  // A rule of `size` terms needs cost <= slope * (weight - cost) + offset.
  Cutoff(const BestRule& best, const std::size_t size) {
    constexpr double kLean = 1e-5;
    const std::optional<ScoredRule>& rival = best.best();
    std::int64_t weight = best.objective().min_weight;
    double slope = 1;
    double offset = std::numeric_limits<Units>::max();
    if (best.objective().kind == Objective::Kind::kGain) {
      offset = -static_cast<double>(best.gain_needed(size));
    } else if (rival && rival->cost < rival->weight) {
      slope = static_cast<double>(rival->cost) /
              static_cast<double>(rival->weight - rival->cost);
      offset = 0;
      if (rival->cost == 0) weight = rival->weight;
    }
    least_weight_ = static_cast<Units>(
        std::min<std::int64_t>(weight, std::numeric_limits<Units>::max()));
    slope_ = static_cast<float>(slope * (1 + kLean));
    offset_ = static_cast<float>(offset + kLean * std::fabs(offset));
  }

  Units least_weight() const { return least_weight_; }

  // For rules whose rows lie between two nested sets, the wider of which has
  // this `weight`. Their cost is at least the narrow set's, and their weight
  // less cost at most the wide set's. Only the lanes set in `classes` count.
  bool passes(const Lanes narrow, const Lanes wide, const Units weight,
              const Lanes classes) const {
    using Floats = float __attribute__((vector_size(16)));
    const Lanes right = weight - wide;
    const Floats allowed =
        __builtin_convertvector(right, Floats) * slope_ + offset_;
    const Lanes met =
        classes & (__builtin_convertvector(narrow, Floats) <= allowed) &
        (__builtin_convertvector(least_weight_ - right, Floats) <= allowed);
    std::array<std::uint64_t, 2> halves{};
    std::memcpy(halves.data(), &met, sizeof met);
    return (halves[0] | halves[1]) != 0;
  }

 private:
  Units least_weight_;
  float slope_;
  float offset_;
};

}  // namespace partialrules

#endif
