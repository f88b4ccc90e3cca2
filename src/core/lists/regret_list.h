// The regret list. Deferring a row has a price, and so has each rule and term.
// A local search then lowers the total of those prices and the decided rows'
// costs, by adding, replacing, moving, dropping and merging rules.
#ifndef PARTIALRULES_CORE_LISTS_REGRET_LIST_H_
#define PARTIALRULES_CORE_LISTS_REGRET_LIST_H_

#include "core/lists/action_costs.h"
#include "core/lists/list_settings.h"

namespace partialrules {

struct RegretProblem {
  const EncodedTable& encoded;
  ActionCosts costs;
  ListSettings settings;
  SearchMethod method = SearchMethod::kBeam;
  // In shares of all rows: what a rule, and each of its terms, must cover.
  double rule_charge = 0;
  double term_charge = 0;
  // Likewise, what any change to the list must gain.
  double change_charge = 0;
  // For each condition, what a fine cut adds to the charge for its term.
  std::vector<double> cut_charges;
  // For each class, the share of a rule's coverage that is lost if its reasons
  // are long. Each column past `short_reason` keeps `long_reason_discount` of
  // what is left.
  std::vector<double> reason_values;
  std::size_t short_reason = 0;
  double long_reason_discount = 1;
  // A one-sided list has no rule without a term, and pays no price for
  // deferring rows that are better off with another class.
  bool one_sided = false;
  // With more classes than this, a beam tries the most promising ones only.
  std::size_t few_classes = 2;

  const BinnedTable& table() const { return encoded.distinct(); }
};

struct RegretTask {
  RuleList start;
  // For deferring one unit of weight.
  double price = 0;
  // Rules at the start of the list that must stay as they are.
  std::size_t fixed = 0;
  // Polishing stops after this much work. Appending rules never does.
  double budget = 0;
};

SearchMethod regret_method(const EncodedTable& encoded,
                           const ActionCosts& costs, double price,
                           const ListSettings& settings);

// One list for each task. Tasks run side by side.
std::vector<RuleList> improve_lists(const RegretProblem& problem,
                                    const std::vector<RegretTask>& tasks,
                                    Runtime& runtime);

}  // namespace partialrules

#endif
