#include <numeric>

#include "core/mining/apriori.h"

namespace partialrules {
namespace {

constexpr double kMostMiningSteps = 1e12;

double steps_if_all_frequent(const MiningTable& table, const std::size_t size) {
  auto steps = static_cast<double>(table.words() + kStepsPerCount);
  for (std::size_t k = 1; k <= size; ++k) {
    steps *= static_cast<double>(table.size() + k) / static_cast<double>(k);
  }
  return steps;
}

// Follows one chain of random frequent itemsets. The product of the choices on
// the way, over the orders that give the same set, estimates how many itemsets
// there are of each size (Knuth, 1975).
void probe_mining(const MiningTable& table, const MiningLimits& limits,
                  std::uint64_t state, std::vector<double>& steps) {
  std::vector<Word> rows(table.words());
  std::vector<Word> both(table.words());
  fill_bits(rows.data(), table.rows());
  std::vector<std::size_t> open(table.size());
  std::iota(open.begin(), open.end(), 0);
  double itemsets = 1;
  std::uint32_t rarest = table.count(rows.data(), rows.data());
  for (std::size_t size = 1; size <= limits.max_size; ++size) {
    const double per_choice = itemsets / static_cast<double>(size);
    steps[size - 1] += per_choice * static_cast<double>(open.size()) *
                       static_cast<double>(words_for(rarest) + kStepsPerCount);
    const std::uint32_t covered = table.count(rows.data(), rows.data());
    const auto is_closed = [&](const std::size_t item) {
      intersect(rows.data(), table.bits(item), table.words(), both.data());
      return table.top_count(both.data()) < limits.min_count ||
             (limits.prune && table.count(both.data(), both.data()) == covered);
    };
    open.erase(std::remove_if(open.begin(), open.end(), is_closed), open.end());
    if (open.empty()) return;
    itemsets = per_choice * static_cast<double>(open.size());
    state = mix_bits(state + 1);
    const std::size_t added = open[state % open.size()];
    const Word* const bits = table.bits(added);
    intersect(rows.data(), bits, table.words(), rows.data());
    rarest = std::min(rarest, table.count(bits, bits));
    const auto clashes = [&](const std::size_t item) {
      return !table.item(item).joins(table.item(added));
    };
    open.erase(std::remove_if(open.begin(), open.end(), clashes), open.end());
  }
}

}  // namespace

std::size_t feasible_size(const MiningTable& table, const MiningLimits& limits,
                          Runtime& runtime) {
  if (steps_if_all_frequent(table, limits.max_size) <= kMostMiningSteps) {
    return limits.max_size;
  }
  constexpr std::uint64_t kProbes = 64;
  std::vector<double> steps(limits.max_size);
  for (std::uint64_t probe = 0; probe < kProbes; ++probe) {
    runtime.check();
    probe_mining(table, limits, mix_bits(probe), steps);
  }
  std::partial_sum(steps.begin(), steps.end(), steps.begin());
  return static_cast<std::size_t>(
      std::upper_bound(steps.begin(), steps.end(), kMostMiningSteps * kProbes) -
      steps.begin());
}

}  // namespace partialrules
