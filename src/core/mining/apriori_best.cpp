#include "core/mining/apriori_best.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace partialrules {
namespace {

// Each first item went to one worker, and workers took them in order.
std::vector<const MinedRule*> in_search_order(
    const std::vector<BestRules>& found) {
  std::vector<const MinedRule*> rules;
  for (const BestRules& best : found) {
    const auto before = static_cast<std::ptrdiff_t>(rules.size());
    for (const MinedRule& rule : best.rules()) rules.push_back(&rule);
    std::inplace_merge(rules.begin(), rules.begin() + before, rules.end(),
                       [](const MinedRule* a, const MinedRule* b) {
                         return a->items[0] < b->items[0];
                       });
  }
  return rules;
}

}  // namespace

void BestRules::add(const MinedRule& rule) {
  rules_.push_back(rule);
  if (rules_.size() < 2 * wanted_) return;
  std::vector<RuleMerit> merits;
  merits.reserve(rules_.size());
  for (const MinedRule& kept : rules_) merits.push_back(kept.merit);
  const auto last = merits.begin() + static_cast<std::ptrdiff_t>(wanted_ - 1);
  std::nth_element(
      merits.begin(), last, merits.end(),
      [](const RuleMerit& a, const RuleMerit& b) { return a.beats(b); });
  floor_ = *last;
  auto ties = std::count_if(merits.begin(), last + 1,
                            [&](const RuleMerit& a) { return !admits(a); });
  std::size_t size = 0;
  for (const MinedRule& kept : rules_) {
    if (admits(kept.merit) || (!floor_.beats(kept.merit) && ties-- > 0)) {
      rules_[size++] = kept;
    }
  }
  rules_.resize(size);
}

// Many rules share their counts, so only the distinct counts are compared, and
// a counting sort does the rest.
std::vector<const MinedRule*> rank_rules(const std::vector<BestRules>& found) {
  constexpr std::size_t kSizes = kMostItems + 1;
  const std::vector<const MinedRule*> rules = in_search_order(found);
  std::unordered_map<std::uint64_t, std::uint32_t> groups;
  std::vector<RuleMerit> merits;
  std::vector<std::uint32_t> cells;
  cells.reserve(rules.size());
  for (const MinedRule* const rule : rules) {
    const RuleMerit& merit = rule->merit;
    const auto [group, is_new] = groups.try_emplace(
        std::uint64_t{merit.count} << 32U | merit.covered, merits.size());
    if (is_new) merits.push_back({merit.count, merit.covered, 0});
    cells.push_back(group->second * std::uint32_t{kSizes} + merit.size);
  }
  std::vector<std::size_t> order(merits.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](const std::size_t a, const std::size_t b) {
              return merits[a].beats(merits[b]);
            });
  std::vector<std::uint32_t> places(merits.size() * kSizes);
  for (const std::uint32_t cell : cells) ++places[cell];
  std::uint32_t next = 0;
  for (const std::size_t group : order) {
    for (std::size_t size = 0; size < kSizes; ++size) {
      std::uint32_t& place = places[group * kSizes + size];
      next += place;
      place = next - place;
    }
  }
  std::vector<const MinedRule*> ranked(rules.size());
  for (std::size_t i = 0; i < rules.size(); ++i) {
    ranked[places[cells[i]]++] = rules[i];
  }
  return ranked;
}

}  // namespace partialrules
