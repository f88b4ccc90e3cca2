#include "core/binned_table.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace partialrules {
namespace {

void encode_levels(const ColumnView& column, const ColumnBins& bins,
                   const std::size_t rows, Code* const codes) {
  for (std::size_t row = 0; row < rows; ++row) {
    const int level = column.integers[row];
    codes[row] = level < 1
                     ? static_cast<Code>(bins.count)
                     : bins.level_codes[static_cast<std::size_t>(level - 1)];
  }
}

// Binary search without branches, for several rows at once so that their loads
// overlap. Padding the cuts with infinity gives all rows the same steps.
void encode_numbers(const ColumnView& column, const ColumnBins& bins,
                    const std::size_t rows, Code* const codes) {
  constexpr std::size_t kBatch = 8;
  std::size_t padded = 1;
  while (padded <= bins.cuts.size()) padded *= 2;
  std::vector<double> cuts = bins.cuts;
  cuts.resize(padded, std::numeric_limits<double>::infinity());
  std::array<double, kBatch> buffer{};
  const auto encode = [&](const std::size_t first, const auto count) {
    const double* const values = column.read(first, count, buffer.data());
    std::array<std::size_t, kBatch> below{};
    for (std::size_t step = padded / 2; step > 0; step /= 2) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < count; ++i) {
        below[i] += step * static_cast<std::size_t>(cuts[below[i] + step - 1] <
                                                    values[i]);
      }
    }
    for (std::size_t i = 0; i < count; ++i) {
      codes[first + i] =
          static_cast<Code>(std::isnan(values[i]) ? bins.count : below[i]);
    }
  };
  std::size_t first = 0;
  for (; first + kBatch <= rows; first += kBatch) {
    encode(first, std::integral_constant<std::size_t, kBatch>());
  }
  encode(first, rows - first);
}

}  // namespace

CodeMask BinnedTable::mask(const Term& term) const {
  const bool negated = conditions[term.front()].negated;
  CodeMask mask{};
  std::fill_n(mask.begin(), bins[column_of(term)].count, negated);
  for (const ConditionId id : term) {
    const Condition& condition = conditions[id];
    for (std::size_t code = condition.low; code <= condition.high; ++code) {
      mask[code] = !negated;
    }
  }
  return mask;
}

Rows BinnedTable::all_rows() const {
  Rows all(rows());
  std::iota(all.begin(), all.end(), Row{0});
  return all;
}

Rows BinnedTable::rows_meeting(const Term& term, const Rows& rows) const {
  const CodeMask met = mask(term);
  const Code* const column = column_codes(column_of(term));
  Rows kept(rows.size());
  std::size_t count = 0;
  for (const Row row : rows) {
    kept[count] = row;
    count += static_cast<std::size_t>(met[column[row]]);
  }
  kept.resize(count);
  return kept;
}

Rows BinnedTable::rows_meeting(const std::vector<Term>& terms,
                               const Rows& rows) const {
  if (terms.empty()) return rows;
  Rows kept = rows_meeting(terms.front(), rows);
  for (std::size_t t = 1; t < terms.size(); ++t) {
    kept = rows_meeting(terms[t], kept);
  }
  return kept;
}

Rows BinnedTable::take_rows(const std::vector<Term>& terms, Rows& rows) const {
  std::vector<CodeMask> masks;
  std::vector<const Code*> columns;
  for (const Term& term : terms) {
    masks.push_back(mask(term));
    columns.push_back(column_codes(column_of(term)));
  }
  constexpr std::size_t kBatch = 1024;
  std::array<Row, kBatch> batch{};
  std::array<std::uint8_t, kBatch> met{};
  Rows taken;
  std::size_t left = 0;
  for (std::size_t first = 0; first < rows.size(); first += kBatch) {
    const std::size_t count = std::min(kBatch, rows.size() - first);
    Row* const all = rows.data();
    met.fill(1);
    for (std::size_t t = 0; t < terms.size(); ++t) {
      const CodeMask& allowed = masks[t];
      const Code* const column = columns[t];
      for (std::size_t i = 0; i < count; ++i) {
        met[i] &= static_cast<std::uint8_t>(allowed[column[all[first + i]]]);
      }
    }
    std::size_t found = 0;
    for (std::size_t i = 0; i < count; ++i) {
      all[left] = batch[found] = all[first + i];
      found += met[i];
      left += 1U - met[i];
    }
    taken.insert(taken.end(), batch.data(), batch.data() + found);
  }
  rows.resize(left);
  return taken;
}

Matrix<Code> encode_columns(const std::vector<ColumnView>& columns,
                            const std::vector<ColumnBins>& bins,
                            const std::size_t rows, Runtime& runtime) {
  Matrix<Code> codes(static_cast<arma::uword>(rows),
                     static_cast<arma::uword>(columns.size()),
                     arma::fill::none);
  runtime.parallel_for(columns.size(), static_cast<double>(codes.n_elem),
                       [&](const std::size_t j, std::size_t) {
                         const auto encode = bins[j].level_codes.empty()
                                                 ? encode_numbers
                                                 : encode_levels;
                         encode(columns[j], bins[j], rows,
                                codes.colptr(static_cast<arma::uword>(j)));
                       });
  return codes;
}

}  // namespace partialrules
