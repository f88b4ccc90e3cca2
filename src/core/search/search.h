// Finding the best single rule on a set of rows.
#ifndef PARTIALRULES_CORE_SEARCH_SEARCH_H_
#define PARTIALRULES_CORE_SEARCH_SEARCH_H_

#include <memory>

#include "core/search/best_rule.h"

namespace partialrules {

// A search keeps references to its table, scores and runtime.
class Search {
 public:
  Search() = default;
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  Search(Search&&) = delete;
  Search& operator=(Search&&) = delete;
  virtual ~Search() = default;

  // Offers `best` at least every rule on `rows` that could win, if exact.
  virtual void run(const RowBits& rows, BestRule& best) = 0;

  // Must be told of all rows that leave between one run and the next.
  virtual void forget(const Rows& /*removed*/) {}
};

enum class SearchMethod : std::uint8_t { kHistograms, kBitsets, kBeam };

struct ExactPlan {
  SearchMethod method = SearchMethod::kHistograms;
  double work = 0;  // In simple steps, ignoring what the bounds save.
};

// The cheaper exact method for `runs` runs, each on a share `kept` of the rows
// before.
ExactPlan plan_exact(const BinnedTable& table, const Scores& scores,
                     std::size_t max_terms, double runs, double kept);

// Both search among the conditions `ids`, which are ascending. `room` is the
// bytes of pair histograms that may be kept between runs.
std::unique_ptr<Search> histogram_search(const BinnedTable& table,
                                         std::vector<ConditionId> ids,
                                         const Scores& scores, double room,
                                         Runtime& runtime);

std::unique_ptr<Search> bitset_search(const BinnedTable& table,
                                      std::vector<ConditionId> ids,
                                      const Scores& scores, Runtime& runtime);

}  // namespace partialrules

#endif
