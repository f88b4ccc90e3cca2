#include "core/mining/apriori.h"

#include <numeric>

namespace partialrules {
namespace {

// A rule is redundant if dropping or loosening items loses no confidence. This
// counts in the table, so it does not depend on which other rules were kept.
class RedundancyCheck {
 public:
  RedundancyCheck(const MiningTable& table, Runtime& runtime)
      : table_(&table), check_(runtime) {
    rows_.reset(kMostItems + 1, table.words());
    fill_bits(rows_[0], table.rows());
  }

  bool operator()(const MinedRule& rule) {
    return matched(rule, 0, rows_[0], false);
  }

 private:
  // `rows` meet what stands in for the items before `place`.
  bool matched(const MinedRule& rule, const std::size_t place,
               const Word* const rows, const bool changed) {
    if (place == rule.merit.size) {
      if (!changed) return false;
      check_.after(table_->words() + kStepsPerCount);
      return !rule.merit.surer_than(
          {table_->count(rows, table_->class_bits(rule.label)),
           table_->count(rows, rows), 0});
    }
    const auto matched_with = [&](const std::size_t item) {
      Word* const both = rows_[place + 1];
      intersect(rows, table_->bits(item), table_->words(), both);
      return matched(rule, place + 1, both,
                     changed || item != rule.items[place]);
    };
    const std::vector<std::size_t>& looser = table_->looser(rule.items[place]);
    return matched_with(rule.items[place]) ||
           matched(rule, place + 1, rows, true) ||
           std::any_of(looser.begin(), looser.end(), matched_with);
  }

  const MiningTable* table_;
  PacedCheck check_;
  BitColumns rows_;
};

// The itemsets that add one item to a common prefix and are worth extending.
struct Siblings {
  std::vector<std::uint16_t> items;
  std::vector<std::uint32_t> covered;
  std::vector<std::uint32_t> counts;  // Class by class for each itemset.
};

class RuleMiner {
 public:
  RuleMiner(const MiningTable& table, const MiningLimits& limits,
            Runtime& runtime, BestRules& best)
      : table_(&table),
        limits_(limits),
        runtime_(&runtime),
        check_(runtime),
        best_(&best),
        is_redundant_(table, runtime),
        counts_(table.classes()) {}

  void mine_empty() {
    const std::uint32_t covered = count_classes(nullptr);
    offer(0, covered);
  }

  void mine_from(const std::size_t first) {
    rule_.items[0] = static_cast<std::uint16_t>(first);
    const std::uint32_t covered = count_classes(table_->bits(first));
    offer(1, covered);
    if (!is_promising(counts_.data(), 1, covered)) return;
    table_->project(first, projection_);
    prefixes_.reset(limits_.max_size, projection_.bits.words());
    Siblings& roots = levels_[0];
    roots.items.resize(table_->size() - first);
    std::iota(roots.items.begin(), roots.items.end(), rule_.items[0]);
    roots.covered.assign(roots.items.size(), 0);
    roots.covered[0] = covered;
    roots.counts = counts_;
    extend(1, 0, projection_.bits[first]);
  }

 private:
  // In the whole table. Null stands for all rows.
  std::uint32_t count_classes(const Word* const rows) {
    for (std::size_t c = 0; c < counts_.size(); ++c) {
      const Word* const members = table_->class_bits(c);
      counts_[c] = table_->count(members, rows == nullptr ? members : rows);
    }
    return std::accumulate(counts_.begin(), counts_.end(), std::uint32_t{0});
  }

  // In the projection, skipping the classes that `rows` is known to lack.
  std::uint32_t count_with(const Word* const rows, const std::size_t item,
                           const std::uint32_t* const before) {
    const Word* const bits = projection_.bits[item];
    const std::vector<std::size_t>& starts = projection_.starts;
    const auto count_both = runtime_->kernels().count_both;
    std::uint32_t covered = 0;
    for (std::size_t c = 0; c < counts_.size(); ++c) {
      counts_[c] = before[c] == 0 ? 0
                                  : static_cast<std::uint32_t>(count_both(
                                        rows + starts[c], bits + starts[c],
                                        starts[c + 1] - starts[c]));
      covered += counts_[c];
    }
    return covered;
  }

  // Offers the first `size` items of `rule_`, with each class in turn.
  void offer(const std::uint32_t size, const std::uint32_t covered) {
    for (std::uint32_t c = 0; c < counts_.size(); ++c) {
      const std::uint32_t count = counts_[c];
      // A quotient and a typed decimal round alike when they are equal.
      if (count < limits_.min_count ||
          static_cast<double>(count) / covered < limits_.min_confidence) {
        continue;
      }
      rule_.merit = {count, covered, size};
      rule_.label = c;
      if (best_->admits(rule_.merit) &&
          (!limits_.prune || !is_redundant_(rule_))) {
        best_->add(rule_);
      }
    }
  }

  // At best, one more item removes all rows of the other classes.
  bool is_promising(const std::uint32_t* const counts, const std::uint32_t size,
                    const std::uint32_t covered) const {
    if (size >= limits_.max_size) return false;
    const std::uint32_t top =
        *std::max_element(counts, counts + counts_.size());
    return top >= limits_.min_count && !(limits_.prune && top == covered) &&
           best_->admits({top, top, size + 1});
  }

  // Joins an itemset of `size` items, which `rows` meet, to its later siblings.
  void extend(const std::uint32_t size, const std::size_t index,
              const Word* const rows) {
    const Siblings& siblings = levels_[size - 1];
    Siblings& children = levels_[size];
    children.items.clear();
    children.covered.clear();
    children.counts.clear();
    const Item& last = table_->item(siblings.items[index]);
    const std::uint32_t* const before =
        &siblings.counts[index * counts_.size()];
    for (std::size_t k = index + 1; k < siblings.items.size(); ++k) {
      const std::uint16_t item = siblings.items[k];
      if (!last.joins(table_->item(item))) continue;
      const std::uint32_t covered = count_with(rows, item, before);
      // An item that removes no row is redundant in every longer rule too.
      if (limits_.prune && (covered == siblings.covered[index] ||
                            covered == siblings.covered[k])) {
        continue;
      }
      rule_.items[size] = item;
      offer(size + 1, covered);
      if (is_promising(counts_.data(), size + 1, covered)) {
        children.items.push_back(item);
        children.covered.push_back(covered);
        children.counts.insert(children.counts.end(), counts_.begin(),
                               counts_.end());
      }
    }
    check_.after((siblings.items.size() - index) *
                 (prefixes_.words() + kStepsPerCount));
    descend(size + 1, rows);
  }

  void descend(const std::uint32_t size, const Word* const parent_rows) {
    const Siblings& siblings = levels_[size - 1];
    for (std::size_t k = 0; k + 1 < siblings.items.size(); ++k) {
      if (!is_promising(&siblings.counts[k * counts_.size()], size,
                        siblings.covered[k])) {
        continue;
      }
      rule_.items[size - 1] = siblings.items[k];
      intersect(parent_rows, projection_.bits[siblings.items[k]],
                prefixes_.words(), prefixes_[size - 1]);
      extend(size, k, prefixes_[size - 1]);
    }
  }

  const MiningTable* table_;
  MiningLimits limits_;
  Runtime* runtime_;
  PacedCheck check_;
  BestRules* best_;
  RedundancyCheck is_redundant_;
  std::vector<std::uint32_t> counts_;
  Projection projection_;
  BitColumns prefixes_;
  std::array<Siblings, kMostItems> levels_;
  MinedRule rule_;
};

}  // namespace

std::vector<BestRules> mine_rules(const MiningTable& table,
                                  const MiningLimits& limits,
                                  Runtime& runtime) {
  std::vector<BestRules> found(runtime.threads(), BestRules(limits.max_rules));
  std::vector<RuleMiner> miners;
  miners.reserve(found.size());
  for (BestRules& best : found) {
    miners.emplace_back(table, limits, runtime, best);
  }
  miners[0].mine_empty();
  // Ties go to the rule found first, so each worker needs its items in order.
  runtime.parallel_for(
      table.size(), [&](const std::size_t first, const std::size_t worker) {
        runtime.set_progress(static_cast<double>(first) /
                             static_cast<double>(table.size()));
        miners[worker].mine_from(first);
      });
  return found;
}

}  // namespace partialrules
