#include "core/binned_table.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/buckets.h"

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

// A value's bucket settles all cuts but those in that bucket, which are often
// one or none. A binary search takes the rest, for several rows at once so that
// their loads overlap. Padding the cuts gives all rows the same steps.
void encode_numbers(const ColumnView& column, const ColumnBins& bins,
                    const std::size_t rows, Code* const codes) {
  const Buckets bucket({bins.cuts.data(), nullptr}, bins.cuts.size());
  std::array<Code, Buckets::kCount + 1> cuts_before{};
  std::size_t span = 1;
  std::size_t filled = 0;
  for (std::size_t cut = 0; cut <= bins.cuts.size(); ++cut) {
    const std::size_t own =
        cut < bins.cuts.size() ? bucket(bins.cuts[cut]) : Buckets::kCount;
    for (; filled <= own; ++filled)
      cuts_before[filled] = static_cast<Code>(cut);
    if (cut + 1 == cuts_before[own] + span) span *= 2;
  }
  std::vector<double> padded = bins.cuts;
  padded.resize(padded.size() + span, HUGE_VAL);
  constexpr std::size_t kBatch = 8;
  column.for_each_batch<kBatch>(
      rows, [&, cuts = padded.data(), missing = bins.count](
                const std::size_t first, const double* const values,
                const auto count) {
        std::array<std::size_t, kBatch> below{};
#pragma GCC unroll 8
        for (std::size_t i = 0; i < count; ++i) {
          below[i] = cuts_before[bucket(values[i])];
        }
        for (std::size_t step = span / 2; step > 0; step /= 2) {
#pragma GCC unroll 8
          for (std::size_t i = 0; i < count; ++i) {
            below[i] += step * static_cast<std::size_t>(
                                   cuts[below[i] + step - 1] < values[i]);
          }
        }
#pragma GCC unroll 8
        for (std::size_t i = 0; i < count; ++i) {
          codes[first + i] =
              static_cast<Code>(std::isnan(values[i]) ? missing : below[i]);
        }
      });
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
                       const auto encode = bins[j].level_codes.empty()
                                               ? encode_numbers
                                               : encode_levels;
                       encode(columns[j], bins[j], rows,
                              codes.colptr(static_cast<arma::uword>(j)));
                     });
  return codes;
}

}  // namespace partialrules
