// The conditions that Apriori and Anchors combine, each with its rows as bits.
#ifndef PARTIALRULES_CORE_TABLE_ITEMS_H_
#define PARTIALRULES_CORE_TABLE_ITEMS_H_

#include <algorithm>
#include <vector>

#include "core/table/matcher.h"

namespace partialrules {

// Sets of rows of one length, side by side in memory.
class BitColumns {
 public:
  void reset(const std::size_t columns, const std::size_t words) {
    words_ = words;
    bits_.assign(columns * words, 0);
  }
  std::size_t words() const { return words_; }
  Word* operator[](const std::size_t j) { return bits_.data() + j * words_; }
  const Word* operator[](const std::size_t j) const {
    return bits_.data() + j * words_;
  }

 private:
  std::size_t words_ = 0;
  std::vector<Word> bits_;
};

struct Item {
  std::size_t column;
  int side;  // -1 for a lower bound, 1 for an upper bound, otherwise 0.

  // A rule tests a column once, or from both sides.
  bool joins(const Item& other) const {
    return column != other.column || side * other.side < 0;
  }
};

struct ItemTable {
  ItemTable(const MatchPlan& plan, const std::vector<int>& sides,
            Runtime& runtime)
      : rows(plan.rows) {
    for (std::size_t i = 0; i < plan.tests.size(); ++i) {
      items.push_back({plan.tests[i].column, sides[i]});
    }
    bits.reset(items.size(), words_for(rows));
    for_each_block(plan, runtime, [&](MatchBlock& block, std::size_t) {
      for (std::size_t i = 0; i < items.size(); ++i) {
        std::copy_n(block.test_bits(i).begin(), block.words(),
                    bits[i] + block.first_row() / kWordBits);
      }
    });
  }

  std::size_t rows;
  std::vector<Item> items;
  BitColumns bits;
};

}  // namespace partialrules

#endif
