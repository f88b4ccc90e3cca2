// A table as bin codes, with the conditions that a search may use.
#ifndef PARTIALRULES_CORE_TABLE_BINNED_TABLE_H_
#define PARTIALRULES_CORE_TABLE_BINNED_TABLE_H_

#include "core/runtime/matrix.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/runtime/runtime.h"
#include "core/table/codes.h"

namespace partialrules {

using Row = std::uint32_t;
using Rows = std::vector<Row>;  // Ascending.
using RowBits = std::vector<Word>;

// Met by the codes from `low` to `high` or, if negated, by the other values.
struct Condition {
  std::size_t column = 0;
  std::size_t low = 0;
  std::size_t high = 0;
  bool negated = false;
};

// Conditions are numbered in column order, and that order breaks ties.
using ConditionId = std::uint32_t;

// One condition, or a set of categories: any of several `==`, or all of several
// `!=`.
using Term = std::vector<ConditionId>;

// One flag for each code.
using CodeMask = std::array<bool, 256>;

// Bit i says whether `met` holds the code of rows[first + i].
inline Word mark_word(const CodeMask& met, const Code* const codes,
                      const Rows& rows, const std::size_t first) {
  Word word = 0;
#pragma GCC unroll 8
  for (std::size_t i = std::min(rows.size(), first + kWordBits); i > first;
       --i) {
    word = 2 * word + static_cast<Word>(met[codes[rows[i - 1]]]);
  }
  return word;
}

struct BinnedTable {
  Matrix<Code> codes;
  std::vector<ColumnBins> bins;
  std::vector<Condition> conditions;

  std::size_t rows() const { return codes.n_rows; }
  std::size_t columns() const { return bins.size(); }
  std::size_t slots(const std::size_t column) const {
    return bins[column].count + 1;
  }
  std::size_t column_of(const Term& term) const {
    return conditions[term.front()].column;
  }
  const Code* column_codes(const std::size_t column) const {
    return codes.colptr(static_cast<arma::uword>(column));
  }

  CodeMask mask(const Term& term) const;
  std::vector<ConditionId> all_conditions() const;
  RowBits all_bits() const;
  // Those of the given rows that meet all `terms`. Bits are the faster unless
  // the rows are few. Bit 0 stands for row `first`.
  Rows rows_meeting(const std::vector<Term>& terms, const Rows& rows) const;
  RowBits bits_meeting(const std::vector<Term>& terms, RowBits bits,
                       const Kernels& kernels, std::size_t first = 0) const;
  // Moves the rows that meet all `terms` out of `open`.
  Rows take_rows(const std::vector<Term>& terms, RowBits& open,
                 Runtime& runtime) const;
};

Rows list_rows(const RowBits& bits);

Matrix<Code> encode_columns(const std::vector<ColumnView>& columns,
                            const std::vector<ColumnBins>& bins,
                            std::size_t rows, Runtime& runtime);

}  // namespace partialrules

#endif
