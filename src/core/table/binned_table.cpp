#include "core/table/binned_table.h"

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
                                  const Kernels& kernels,
                                  const std::size_t first) const {
  const std::size_t count = std::min(rows() - first, bits.size() * kWordBits);
  RowBits named;
  for (const Term& term : terms) {
    named.assign(bits.size(), 0);
    const auto name = [&](const std::size_t low, const std::size_t high) {
      kernels.add_codes(column_codes(column_of(term)) + first, count,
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

Rows BinnedTable::take_rows(const std::vector<Term>& terms, RowBits& open,
                            Runtime& runtime) const {
  constexpr std::size_t kWords = 256;
  std::vector<Rows> parts((open.size() + kWords - 1) / kWords);
  const auto take_part = [&](const std::size_t part, std::size_t) {
    const std::size_t first = part * kWords * kWordBits;
    Word* const own = &open[part * kWords];
    Word* const end = open.data() + std::min(open.size(), (part + 1) * kWords);
    const RowBits met =
        bits_meeting(terms, {own, end}, runtime.kernels(), first);
    std::transform(own, end, met.begin(), own, std::bit_xor<>());
    parts[part] = list_rows(met);
    for (Row& row : parts[part]) row += static_cast<Row>(first);
  };
  runtime.deal_tasks(parts.size(), static_cast<double>(rows()) / 8, take_part);
  Rows taken;
  for (const Rows& part : parts) {
    taken.insert(taken.end(), part.begin(), part.end());
  }
  return taken;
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
