// Keeps the best mined rules: by confidence, then support, then fewer items,
// then the order in which a single thread would find them.
#ifndef PARTIALRULES_CORE_MINING_APRIORI_BEST_H_
#define PARTIALRULES_CORE_MINING_APRIORI_BEST_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

namespace partialrules {

constexpr std::size_t kMostItems = 10;

struct RuleMerit {
  std::uint32_t count = 0;  // Covered rows that have the rule's class.
  std::uint32_t covered = 1;
  std::uint32_t size = 0;

  bool surer_than(const RuleMerit& other) const {
    return std::uint64_t{count} * other.covered >
           std::uint64_t{other.count} * covered;
  }
  bool beats(const RuleMerit& other) const {
    if (surer_than(other)) return true;
    if (other.surer_than(*this)) return false;
    return count != other.count ? count > other.count : size < other.size;
  }
};

struct MinedRule {
  RuleMerit merit;
  std::uint32_t label = 0;
  std::array<std::uint16_t, kMostItems> items{};
};

// One worker's rules, in the order found.
class BestRules {
 public:
  explicit BestRules(const std::size_t wanted) : wanted_(wanted) {}

  // A tie loses, because it was found later.
  bool admits(const RuleMerit& merit) const { return merit.beats(floor_); }
  void add(const MinedRule& rule);
  const std::deque<MinedRule>& rules() const { return rules_; }

 private:
  std::size_t wanted_;
  RuleMerit floor_;
  std::deque<MinedRule> rules_;
};

// All workers' rules, best first.
std::vector<const MinedRule*> rank_rules(const std::vector<BestRules>& found);

}  // namespace partialrules

#endif
