#include "core/binned_table.h"

#include <algorithm>
#include <numeric>

namespace partialrules {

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

std::vector<ConditionId> BinnedTable::all_conditions() const {
  std::vector<ConditionId> all(conditions.size());
  std::iota(all.begin(), all.end(), ConditionId{0});
  return all;
}

RowBits BinnedTable::all_bits() const {
  RowBits all(words_for(rows()));
  fill_bits(all.data(), rows());
  return all;
}

RowBits BinnedTable::bits_meeting(const std::vector<Term>& terms, RowBits bits,
                                  const Kernels& kernels) const {
  RowBits named;
  for (const Term& term : terms) {
    named.assign(bits.size(), 0);
    const auto name = [&](const std::size_t low, const std::size_t high) {
      kernels.add_codes(column_codes(column_of(term)), rows(),
                        static_cast<Code>(low), static_cast<Code>(high),
                        named.data());
    };
    for (const ConditionId id : term) {
      name(conditions[id].low, conditions[id].high);
    }
    const bool negated = conditions[term.front()].negated;
    const std::size_t missing = bins[column_of(term)].count;
    if (negated) name(missing, missing);
    const Word flip = negated ? ~Word{0} : 0;
    std::transform(
        bits.begin(), bits.end(), named.begin(), bits.begin(),
        [flip](const Word a, const Word b) { return a & (b ^ flip); });
  }
  return bits;
}

Rows BinnedTable::rows_meeting(const std::vector<Term>& terms,
                               const Rows& rows) const {
  Rows kept = rows;
  for (const Term& term : terms) {
    const CodeMask met = mask(term);
    const Code* const column = column_codes(column_of(term));
    std::size_t count = 0;
    for (std::size_t first = 0; first < kept.size(); first += kWordBits) {
      const Word word = mark_word(met, column, kept, first);
      for_each_bit(&word, 1, [&](const std::size_t i) {
        kept[count++] = kept[first + i];
      });
    }
    kept.resize(count);
  }
  return kept;
}

Rows list_rows(const RowBits& bits) {
  Rows rows(count_bits(bits.data(), bits.size()));
  Row* to = rows.data();
  for_each_bit(bits.data(), bits.size(),
               [&](const std::size_t row) { *to++ = static_cast<Row>(row); });
  return rows;
}

Matrix<Code> encode_columns(const std::vector<ColumnView>& columns,
                            const std::vector<ColumnBins>& bins,
                            const std::size_t rows, Runtime& runtime) {
  Matrix<Code> codes(static_cast<arma::uword>(rows),
                     static_cast<arma::uword>(columns.size()),
                     arma::fill::none);
  runtime.deal_tasks(columns.size(), static_cast<double>(codes.n_elem),
                     [&](const std::size_t j, std::size_t) {
                       encode_column(columns[j], bins[j], rows,
                                     codes.colptr(static_cast<arma::uword>(j)));
                     });
  return codes;
}

}  // namespace partialrules
