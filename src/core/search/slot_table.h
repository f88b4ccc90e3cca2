// Each row as its slots in one histogram of all columns. A column's commonest
// code is found by subtraction, so a sparse column lists only its other codes.
#ifndef PARTIALRULES_CORE_SEARCH_SLOT_TABLE_H_
#define PARTIALRULES_CORE_SEARCH_SLOT_TABLE_H_

#include <numeric>

#include "core/table/binned_table.h"

namespace partialrules {

struct SlotTable {
  SlotTable(const BinnedTable& table, Runtime& runtime);

  std::vector<std::size_t> first_slot;  // By column, then the total.
  std::vector<std::size_t> first_condition;
  std::vector<std::size_t> commonest;
  // By row, the columns in which it lacks the commonest code.
  std::vector<std::uint32_t> uncommon;
  // Dense columns: the first slot of each, and their codes row by row.
  std::vector<std::size_t> dense_slot;
  Matrix<Code> dense_codes;
  // Sparse columns: the slots of each row.
  std::vector<std::size_t> row_start;
  std::vector<std::uint32_t> slots;
};

inline SlotTable::SlotTable(const BinnedTable& table, Runtime& runtime)
    : first_slot{0},
      first_condition(table.columns() + 1),
      uncommon(table.rows()),
      row_start(table.rows() + 1) {
  std::vector<arma::uword> dense;
  std::vector<std::size_t> sparse;
  for (const Condition& condition : table.conditions) {
    ++first_condition[condition.column + 1];
  }
  for (std::size_t column = 0; column < table.columns(); ++column) {
    runtime.check();
    const Code* const codes = table.column_codes(column);
    std::array<std::size_t, 256> counts{};
    for (std::size_t row = 0; row < table.rows(); ++row) ++counts[codes[row]];
    commonest.push_back(static_cast<std::size_t>(
        std::max_element(counts.begin(), counts.end()) - counts.begin()));
    const bool is_sparse = 3 * counts[commonest.back()] > 2 * table.rows();
    if (is_sparse) {
      sparse.push_back(column);
    } else {
      dense.push_back(static_cast<arma::uword>(column));
      dense_slot.push_back(first_slot.back());
    }
    for (std::size_t row = 0; row < table.rows(); ++row) {
      const bool differs = codes[row] != commonest.back();
      uncommon[row] += static_cast<std::uint32_t>(differs);
      row_start[row + 1] += static_cast<std::size_t>(differs && is_sparse);
    }
    first_slot.push_back(first_slot.back() + table.slots(column));
    first_condition[column + 1] += first_condition[column];
  }
  dense_codes = table.codes.cols(arma::uvec(dense)).t();
  std::partial_sum(row_start.begin(), row_start.end(), row_start.begin());
  slots.resize(row_start.back());
  std::vector<std::size_t> next = row_start;
  for (const std::size_t column : sparse) {
    runtime.check();
    const Code* const codes = table.column_codes(column);
    for (std::size_t row = 0; row < table.rows(); ++row) {
      if (codes[row] == commonest[column]) continue;
      slots[next[row]++] =
          static_cast<std::uint32_t>(first_slot[column] + codes[row]);
    }
  }
}

}  // namespace partialrules

#endif
