// The steps that the exact searches share. They walk the sets of conditions in
// ascending order, so each is met once.
#ifndef PARTIALRULES_CORE_SEARCH_NARROWING_H_
#define PARTIALRULES_CORE_SEARCH_NARROWING_H_

#include "core/search/best_rule.h"

namespace partialrules {

// Runs task(walker, index) for each index below `count`, and offers `best` what
// the walkers found. Each thread makes its own, so they share no cache line.
template <typename MakeWalker, typename Task>
void share_search(Runtime& runtime, const std::size_t count, const double work,
                  BestRule& best, const MakeWalker& make, const Task& task) {
  std::vector<std::optional<decltype(make())>> walkers(runtime.threads());
  runtime.deal_tasks(count, work,
                     [&](const std::size_t index, const std::size_t worker) {
                       auto& own = walkers[worker];
                       if (!own) own = make();
                       task(*own, index);
                     });
  for (auto& done : walkers) {
    if (done) best.merge(done->best());
  }
}

// The conditions chosen so far, and the best rule that one walker has seen.
class Narrowing {
 public:
  Narrowing(const BinnedTable& table, const std::size_t classes, BestRule best)
      : table_(&table), classes_(classes), best_(std::move(best)) {}

  BestRule& best() { return best_; }
  std::vector<ConditionId>& prefix() { return prefix_; }
  std::size_t terms_left() const {
    return best_.objective().max_terms - prefix_.size();
  }

  std::int64_t least_cost(const Units* const tally) const {
    Units least = tally[1];
    for (std::size_t k = 2; k <= classes_; ++k) {
      least = std::min(least, tally[k]);
    }
    return least;
  }

  // Offers the prefix joined with `more`, under its cheapest class.
  void offer(const std::initializer_list<ConditionId> more,
             const Units* const tally) {
    const std::int64_t cost = least_cost(tally);
    if (!best_.competes(tally[0], cost, prefix_.size() + more.size())) return;
    offer_rule(more, tally, cost);
  }

  // Offers the prefix with each candidate, whose tally comes from `tally_of`,
  // and returns those that a longer winner could hold. That excludes one which
  // removes nothing from `weight`, or repeats the rows of an earlier one.
  template <typename TallyOf>
  std::vector<ConditionId> extend(const ConditionId* const first,
                                  const ConditionId* const last,
                                  const Units weight, const TallyOf& tally_of) {
    std::vector<ConditionId> live;
    const bool longer = terms_left() > 1;
    Units last_weight = 0;
    for (const ConditionId* id = first; id != last; ++id) {
      const Units* const tally = tally_of(*id);
      offer({*id}, tally);
      if (!longer || tally[0] == weight || !worth_narrowing(tally)) continue;
      if (tally[0] == last_weight && nested(live.back(), *id)) continue;
      live.push_back(*id);
      last_weight = tally[0];
    }
    return live;
  }

 private:
  // Does one of the two conditions imply the other?
  bool nested(const ConditionId first, const ConditionId second) const {
    const Condition& a = table_->conditions[first];
    const Condition& b = table_->conditions[second];
    return a.column == b.column && !a.negated && !b.negated &&
           (a.low == b.low || a.high == b.high);
  }

  // Rarely reached, and kept out of the loops that call offer().
  __attribute__((noinline)) void offer_rule(
      const std::initializer_list<ConditionId> more, const Units* const tally,
      const std::int64_t cost) {
    Rule rule;
    while (tally[1 + rule.label] != cost) ++rule.label;
    for (const ConditionId id : prefix_) rule.terms.push_back({id});
    for (const ConditionId id : more) rule.terms.push_back({id});
    best_.offer(rule, tally[0], cost);
  }

  bool worth_narrowing(const Units* const tally) const {
    return best_.worth_narrowing(tally[0], least_cost(tally),
                                 prefix_.size() + 1);
  }

  const BinnedTable* table_;
  std::size_t classes_;
  BestRule best_;
  std::vector<ConditionId> prefix_;
};

}  // namespace partialrules

#endif
