// A table as the regret learner searches it, made once for all prices and
// costs. Rows with the same codes meet the same rules, so one stands for them.
#ifndef PARTIALRULES_CORE_LISTS_ENCODED_TABLE_H_
#define PARTIALRULES_CORE_LISTS_ENCODED_TABLE_H_

#include <string>
#include <unordered_map>

#include "core/search/scores.h"
#include "core/search/slot_table.h"

namespace partialrules {

class EncodedTable {
 public:
  EncodedTable(BinnedTable table, Runtime& runtime)
      : distinct_(std::move(table)),
        merged_into_(keep_distinct(distinct_, runtime)),
        slots_(distinct_, runtime) {}

  const BinnedTable& distinct() const { return distinct_; }
  const SlotTable& slots() const { return slots_; }

  std::size_t all_rows() const { return merged_into_.size(); }
  std::size_t distinct_row(const std::size_t row) const {
    return merged_into_[row];
  }

 private:
  // Keeps the first of each set of equal rows, and says where each row went.
  static std::vector<std::size_t> keep_distinct(BinnedTable& table,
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
    table.codes =
        table.codes.rows(arma::conv_to<arma::uvec>::from(kept)).eval();
    return merged_into;
  }

  BinnedTable distinct_;
  std::vector<std::size_t> merged_into_;
  SlotTable slots_;
};

}  // namespace partialrules

#endif
