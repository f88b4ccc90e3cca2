// Rows with the same codes meet the same rules, so one row can stand for them.
#ifndef PARTIALRULES_CORE_LISTS_MERGE_ROWS_H_
#define PARTIALRULES_CORE_LISTS_MERGE_ROWS_H_

#include <string>
#include <unordered_map>

#include "core/search/scores.h"
#include "core/table/binned_table.h"

namespace partialrules {

// Keeps the first of each set of equal rows, with the sum of their tallies.
inline void merge_equal_rows(BinnedTable& table, Scores& scores,
                             Runtime& runtime) {
  const Matrix<Code> by_row = table.codes.t();
  std::unordered_map<std::string, std::size_t> index(table.rows());
  std::vector<std::size_t> merged_into;
  Rows kept;
  PacedCheck pace(runtime);
  for (arma::uword row = 0; row < by_row.n_cols; ++row) {
    const auto found = index.try_emplace(
        std::string(by_row.begin_col(row), by_row.end_col(row)), kept.size());
    if (found.second) kept.push_back(static_cast<Row>(row));
    merged_into.push_back(found.first->second);
    pace.after(100 + table.columns());
  }
  Scores sums(kept.size(), scores.classes());
  for (std::size_t row = 0; row < merged_into.size(); ++row) {
    for (std::size_t lane = 0; lane < scores.width(); ++lane) {
      sums.of(merged_into[row])[lane] += scores.of(row)[lane];
    }
  }
  scores = std::move(sums);
  table.codes = table.codes.rows(arma::conv_to<arma::uvec>::from(kept)).eval();
}

}  // namespace partialrules

#endif
