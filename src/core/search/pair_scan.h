// Every rule of two more conditions on a pair of columns, from their joint
// histogram.
//
// Two splits make four rules, and nearly all lose to the best so far. A screen
// shows this for sixteen rules at once, without a branch. It works in single
// precision and leans to yes, and whatever passes is then compared exactly.
#ifndef PARTIALRULES_CORE_SEARCH_PAIR_SCAN_H_
#define PARTIALRULES_CORE_SEARCH_PAIR_SCAN_H_

#include "core/search/narrowing.h"
#include "core/search/pair_sums.h"

namespace partialrules {

class PairScan {
 public:
  PairScan(const BinnedTable& table, const Scores& scores);

  // `cells` is as for RowBlock::add_to(). The columns may be the same.
  void scan(const ColumnSplits& a, const ColumnSplits& b, const Units* cells,
            Narrowing& narrowing);

 private:
  // Four splits of the second column, on the rows with a value in the first.
  struct Group {
    Lanes weight;
    // What is too light for the rules on each side: all, if there are none.
    Lanes light_inside;
    Lanes light_outside;
  };

  void prepare(const ColumnSplits& b, const Units* values,
               const Hurdle& hurdle);
  template <typename Classes>
  bool screen(const Split& x, const Units* line, const Units* values,
              Classes classes);
  bool passes(const Split& x, const Units* line, const Units* values);
  bool block_passes(std::size_t first, std::size_t last, const Units* values);
  void offer_line(const Split& x, const ColumnSplits& b, const Units* line,
                  const Units* values, Narrowing& narrowing);

  const BinnedTable* table_;
  std::size_t classes_;
  PairSums sums_;
  std::vector<Units> tallies_;
  std::vector<Units> best_case_;  // A line.
  float rate_ = 0;
  float allowance_ = 0;
  std::vector<Group> groups_;
  std::vector<Floats> group_bars_;  // By group, then class.
  std::vector<Floats> line_bars_;   // Two for each class.
};

}  // namespace partialrules

#endif
