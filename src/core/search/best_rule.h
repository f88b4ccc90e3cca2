// The order among rules, and the bounds that let a search skip most of them.
#ifndef PARTIALRULES_CORE_SEARCH_BEST_RULE_H_
#define PARTIALRULES_CORE_SEARCH_BEST_RULE_H_

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "core/search/scores.h"
#include "core/table/binned_table.h"

namespace partialrules {

struct Rule {
  std::vector<Term> terms;  // Sorted.
  std::size_t label = 0;
};

using RuleList = std::vector<Rule>;

struct Objective {
  // kRatio: the lowest cost per weight, then the most weight.
  // kGain: the most weight less twice the cost and the charges, above `floor`.
  // Further ties go to fewer terms, then to earlier conditions and classes.
  enum class Kind : std::uint8_t { kRatio, kGain };

  Kind kind = Kind::kRatio;
  std::size_t max_terms = 1;
  std::int64_t min_weight = 1;
  std::int64_t term_charge = 0;
  std::int64_t floor = 0;
};

// A set of categories costs a little for each category that it names.
inline std::int64_t charge_for(const std::vector<Term>& terms,
                               const std::int64_t term_charge) {
  std::int64_t charge = 0;
  for (const Term& term : terms) {
    charge += term_charge * static_cast<std::int64_t>(term.size() + 3) / 4;
  }
  return charge;
}

struct ScoredRule {
  Rule rule;
  std::int64_t weight = 0;
  std::int64_t cost = 0;
  std::int64_t gain = 0;
};

// To win, a rule needs this `weight`, and a cost of at most `rate` times its
// weight, plus `allowance`.
struct Hurdle {
  std::int64_t weight = 0;
  double rate = 1;
  double allowance = 0;
};

// The best rule so far. The order is total, and the bounds reject only what is
// strictly worse, so the winner does not depend on the order of the offers.
class BestRule {
 public:
  explicit BestRule(const Objective& objective)
      : objective_(objective), least_gain_(objective.floor + 1) {}

  const Objective& objective() const { return objective_; }
  const std::optional<ScoredRule>& best() const { return best_; }

  // What a rule with `size` terms must gain, before their charge.
  std::int64_t gain_needed(const std::size_t size) const {
    return least_gain_ +
           objective_.term_charge * static_cast<std::int64_t>(size);
  }

  Hurdle hurdle(const std::size_t size) const {
    if (objective_.kind == Objective::Kind::kGain) {
      return {objective_.min_weight, 0.5,
              -0.5 * static_cast<double>(gain_needed(size))};
    }
    if (!best_) return {objective_.min_weight, 1, 0};
    return {best_cost_ == 0 ? best_weight_ : objective_.min_weight,
            static_cast<double>(best_cost_) / static_cast<double>(best_weight_),
            0};
  }

  // Might a rule with `size` terms or more, at most this weight and at least
  // this cost, win?
  bool competes(const std::int64_t weight, const std::int64_t cost,
                const std::size_t size) const {
    if (weight < objective_.min_weight) return false;
    if (objective_.kind == Objective::Kind::kGain) {
      return weight - 2 * cost >= gain_needed(size);
    }
    const std::int64_t worse_by = cost * best_weight_ - best_cost_ * weight;
    return worse_by < 0 || (worse_by == 0 && weight >= best_weight_);
  }

  // Might such a rule win with one more term? Narrowing can raise neither its
  // weight nor its weight less cost, and cannot improve a rule with no cost.
  bool worth_narrowing(const std::int64_t weight, const std::int64_t cost,
                       const std::size_t size) const {
    if (weight < objective_.min_weight || cost == 0) return false;
    const std::int64_t right = weight - cost;
    if (objective_.kind == Objective::Kind::kGain) {
      return right >= gain_needed(size + 1);
    }
    if (best_cost_ == 0) return right >= best_weight_;
    return (objective_.min_weight - right) * best_weight_ <=
           best_cost_ * objective_.min_weight;
  }

  void offer(const Rule& rule, const std::int64_t weight,
             const std::int64_t cost) {
    if (!competes(weight, cost, rule.terms.size())) return;
    const std::int64_t gain =
        weight - 2 * cost - charge_for(rule.terms, objective_.term_charge);
    if (objective_.kind == Objective::Kind::kGain && gain < least_gain_) return;
    offered_.rule = rule;
    offered_.weight = weight;
    offered_.cost = cost;
    offered_.gain = gain;
    std::sort(offered_.rule.terms.begin(), offered_.rule.terms.end());
    if (best_ && !beats(offered_, *best_)) return;
    if (!best_) best_.emplace();
    std::swap(*best_, offered_);
    best_weight_ = weight;
    best_cost_ = cost;
    least_gain_ = gain;
  }

  void merge(const BestRule& other) {
    if (other.best_) {
      offer(other.best_->rule, other.best_->weight, other.best_->cost);
    }
  }

 private:
  bool beats(const ScoredRule& a, const ScoredRule& b) const {
    const std::int64_t lead = objective_.kind == Objective::Kind::kGain
                                  ? a.gain - b.gain
                                  : b.cost * a.weight - a.cost * b.weight;
    if (lead != 0) return lead > 0;
    if (objective_.kind == Objective::Kind::kRatio && a.weight != b.weight) {
      return a.weight > b.weight;
    }
    if (a.rule.terms.size() != b.rule.terms.size()) {
      return a.rule.terms.size() < b.rule.terms.size();
    }
    return std::tie(a.rule.terms, a.rule.label) <
           std::tie(b.rule.terms, b.rule.label);
  }

  Objective objective_;
  std::optional<ScoredRule> best_;
  ScoredRule offered_;  // Kept for its memory, as offers are many.
  std::int64_t best_weight_ = 0;
  std::int64_t best_cost_ = 0;
  std::int64_t least_gain_;
};

}  // namespace partialrules

#endif
