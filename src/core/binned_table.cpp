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

Rows marked_rows(const std::vector<Word>& bits, const Rows& rows) {
  std::size_t count = 0;
  for (const Word word : bits) {
    count += static_cast<std::size_t>(__builtin_popcountll(word));
  }
  Rows marked(count);
  Row* to = marked.data();
  for_each_bit(bits.data(), bits.size(),
               [&](const std::size_t i) { *to++ = rows[i]; });
  return marked;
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

std::vector<Word> BinnedTable::mark(const std::vector<Term>& terms,
                                    const Rows& rows) const {
  std::vector<Word> bits(words_for(rows.size()));
  fill_bits(bits.data(), rows.size());
  for (const Term& term : terms) {
    const CodeMask met = mask(term);
    const Code* const codes = column_codes(column_of(term));
    for (std::size_t w = 0; w < bits.size(); ++w) {
      bits[w] &= mark_word(met, codes, rows, w * kWordBits);
    }
  }
  return bits;
}

Rows BinnedTable::rows_meeting(const std::vector<Term>& terms,
                               const Rows& rows) const {
  return marked_rows(mark(terms, rows), rows);
}

Rows BinnedTable::take_rows(const std::vector<Term>& terms, Rows& rows) const {
  const std::vector<Word> bits = mark(terms, rows);
  Rows taken = marked_rows(bits, rows);
  std::vector<Word> left(bits.size());
  fill_bits(left.data(), rows.size());
  for (std::size_t w = 0; w < bits.size(); ++w) left[w] ^= bits[w];
  Row* const all = rows.data();
  std::size_t count = 0;
  for_each_bit(left.data(), left.size(),
               [&](const std::size_t i) { all[count++] = all[i]; });
  rows.resize(count);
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
