// Class association rules. The search is depth first, rarest item first, and
// each first item gets a copy of the table that holds only its own rows.
#ifndef PARTIALRULES_CORE_MINING_APRIORI_H_
#define PARTIALRULES_CORE_MINING_APRIORI_H_

#include "core/mining/apriori_best.h"
#include "core/mining/apriori_table.h"

namespace partialrules {

// A step is one word of a count, and a count costs some steps to begin.
constexpr std::size_t kStepsPerCount = 32;

struct MiningLimits {
  std::uint32_t min_count;  // Of rows that meet a rule and have its class.
  double min_confidence;
  std::size_t max_size;  // At most kMostItems.
  std::size_t max_rules;
  bool prune;
};

// The largest size, up to `max_size`, whose search is likely to end in minutes.
std::size_t feasible_size(const MiningTable& table, const MiningLimits& limits,
                          Runtime& runtime);

// What each worker found. Between them they hold the best `max_rules` rules.
std::vector<BestRules> mine_rules(const MiningTable& table,
                                  const MiningLimits& limits, Runtime& runtime);

}  // namespace partialrules

#endif
