// Approximate search: grows the most promising rules one term at a time, then
// trades each term of the winner for a better one. It also tries sets of
// categories, which the exact searches do not.
#ifndef PARTIALRULES_CORE_SEARCH_BEAM_SEARCH_H_
#define PARTIALRULES_CORE_SEARCH_BEAM_SEARCH_H_

#include "core/search/allowed.h"
#include "core/search/best_rule.h"
#include "core/search/row_histograms.h"

namespace partialrules {

// The host holds the values of these, beside its other tuned constants.
struct BeamSettings {
  std::size_t width = 1;
  // The share of a rule's losing rows that each further term leaves.
  double loss_discount = 1;
  // The most categories in a set. Below 2, no set is tried.
  std::size_t longest_set = 0;
  // How often the winner's terms are each traded for a better one.
  int trade_rounds = 0;
};

class BeamSearch {
 public:
  BeamSearch(const BinnedTable& table, const SlotTable& slots,
             const Allowed& allowed, const BeamSettings& settings,
             Runtime& runtime);

  // Looks for rules of one class. `start`, if any, is also improved on.
  void run(const Scores& scores, const Rows& rows, std::size_t label,
           const Rule* start, BestRule& best);

  // Histogram updates so far, as if each were made from nothing: a measure of
  // effort that is the same everywhere.
  double work() const { return work_; }

 private:
  struct Step {
    double priority = 0;
    std::size_t parent = 0;
    Term term;
    Lanes sums{};
  };
  struct Node {
    std::vector<Term> terms;
    RowBits rows;
  };

  void grow(BestRule& best);
  void trade_terms(std::vector<Term> terms, BestRule& best);
  RowBits narrowed(const std::vector<Term>& terms, const RowBits& rows) const;
  // Offers `node` with each further term, and notes the best few in `steps`.
  void expand(const Node& node, std::size_t index, BestRule& best,
              std::vector<Step>* steps);
  std::vector<std::pair<Term, Lanes>> category_sets(std::size_t column,
                                                    const Lanes* cells,
                                                    std::int64_t charge) const;

  const BinnedTable* table_;
  const SlotTable* slots_;
  const Allowed* allowed_;
  BeamSettings settings_;
  Runtime* runtime_;
  std::size_t label_ = 0;
  double row_weight_ = 1;
  double work_ = 0;
  RowBits rows_;
  RowHistograms histograms_;
};

}  // namespace partialrules

#endif
