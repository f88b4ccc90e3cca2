// The exact search of a list learner, within the conditions allowed.
#ifndef PARTIALRULES_CORE_LISTS_EXACT_SEARCH_H_
#define PARTIALRULES_CORE_LISTS_EXACT_SEARCH_H_

#include "core/search/allowed.h"
#include "core/search/search.h"

namespace partialrules {

inline std::unique_ptr<Search> search_among(std::vector<ConditionId> ids,
                                            const SearchMethod method,
                                            const BinnedTable& table,
                                            const Scores& scores,
                                            const double room,
                                            Runtime& runtime) {
  return method == SearchMethod::kBitsets
             ? bitset_search(table, std::move(ids), scores, runtime)
             : histogram_search(table, std::move(ids), scores, room, runtime);
}

// One search for each class, among its own conditions.
class ClassSearches final : public Search {
 public:
  ClassSearches(const SearchMethod method, const BinnedTable& table,
                const Allowed& allowed, const Scores& scores, const double room,
                Runtime& runtime)
      : scores_(scores.classes(), Scores(table.rows(), 1)) {
    const double share = room / static_cast<double>(scores.classes());
    for (std::size_t label = 0; label < scores.classes(); ++label) {
      for (std::size_t row = 0; row < table.rows(); ++row) {
        scores_[label].of(row)[0] = scores.of(row)[0];
        scores_[label].of(row)[1] = scores.of(row)[1 + label];
      }
      searches_.push_back(search_among(allowed.conditions(table, label), method,
                                       table, scores_[label], share, runtime));
    }
  }

  void run(const RowBits& rows, BestRule& best) override {
    for (std::size_t label = 0; label < searches_.size(); ++label) {
      BestRule own(best.objective());
      searches_[label]->run(rows, own);
      if (const std::optional<ScoredRule>& found = own.best()) {
        best.offer({found->rule.terms, label}, found->weight, found->cost);
      }
    }
  }

  void forget(const Rows& removed) override {
    for (const auto& search : searches_) search->forget(removed);
  }

 private:
  std::vector<Scores> scores_;
  std::vector<std::unique_ptr<Search>> searches_;
};

inline std::unique_ptr<Search> exact_search(
    const SearchMethod method, const BinnedTable& table, const Allowed& allowed,
    const Scores& scores, const double room, Runtime& runtime) {
  if (allowed.everything()) {
    return search_among(table.all_conditions(), method, table, scores, room,
                        runtime);
  }
  return std::make_unique<ClassSearches>(method, table, allowed, scores, room,
                                         runtime);
}

}  // namespace partialrules

#endif
