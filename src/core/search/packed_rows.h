// Rows with equal tallies are of one kind, and are packed together. So a rule's
// tally is a few popcounts: one for each kind of row.
#ifndef PARTIALRULES_CORE_SEARCH_PACKED_ROWS_H_
#define PARTIALRULES_CORE_SEARCH_PACKED_ROWS_H_

#include <map>

#include "core/search/scores.h"
#include "core/table/binned_table.h"

namespace partialrules {

// Rows by their tally. Stops early on finding `most` kinds.
inline std::vector<Rows> rows_by_kind(const Scores& scores, const Rows& rows,
                                      const std::size_t most) {
  const auto before = [&](const Row a, const Row b) {
    return std::lexicographical_compare(
        scores.of(a), scores.of(a) + scores.width(), scores.of(b),
        scores.of(b) + scores.width());
  };
  std::map<Row, std::size_t, decltype(before)> index(before);
  std::vector<Rows> kinds;
  for (const Row row : rows) {
    const std::size_t kind = index.try_emplace(row, kinds.size()).first->second;
    if (kind == kinds.size()) kinds.emplace_back();
    kinds[kind].push_back(row);
    if (kinds.size() == most) break;
  }
  return kinds;
}

// Each condition's rows as bits. Every kind of row starts on a new word.
struct PackedRows {
  struct Kind {
    std::size_t first_word;
    std::size_t words;
    const Units* tally;
  };

  std::vector<Kind> kinds;
  std::size_t rows = 0;
  std::vector<Row> place;  // The bit of each row of the table.
  std::vector<Word> open;  // The rows not yet forgotten.
  Matrix<Word> conditions;
  // Whether a condition holds exactly where the one before it fails.
  std::vector<bool> opposes_last;
};

inline PackedRows pack_rows(const BinnedTable& table, const Scores& scores,
                            const Rows& rows, Runtime& runtime) {
  PackedRows packed;
  packed.rows = rows.size();
  packed.place.resize(table.rows());
  const std::vector<Rows> kinds = rows_by_kind(scores, rows, rows.size() + 1);
  for (const Rows& kind : kinds) {
    const std::size_t first = packed.open.size();
    packed.kinds.push_back({first, words_for(kind.size()), scores.of(kind[0])});
    packed.open.resize(first + words_for(kind.size()));
    fill_bits(&packed.open[first], kind.size());
    for (std::size_t i = 0; i < kind.size(); ++i) {
      packed.place[kind[i]] = static_cast<Row>(first * kWordBits + i);
    }
  }
  const std::size_t count = table.conditions.size();
  packed.conditions.set_size(static_cast<arma::uword>(packed.open.size()),
                             static_cast<arma::uword>(count));
  runtime.deal_tasks(
      count, static_cast<double>(count * rows.size()),
      [&](const std::size_t id, std::size_t) {
        const CodeMask met = table.mask({static_cast<ConditionId>(id)});
        const Code* const codes =
            table.column_codes(table.conditions[id].column);
        Word* const bits =
            packed.conditions.colptr(static_cast<arma::uword>(id));
        std::size_t filled = 0;
        for (const Rows& kind : kinds) {
          for (std::size_t start = 0; start < kind.size(); start += kWordBits) {
            bits[filled++] = mark_word(met, codes, kind, start);
          }
        }
      });
  packed.opposes_last.resize(count);
  for (arma::uword id = 1; id < count; ++id) {
    const Word* const a = packed.conditions.colptr(id - 1);
    const Word* const b = packed.conditions.colptr(id);
    std::size_t w = 0;
    while (w < packed.open.size() && (a[w] ^ b[w]) == packed.open[w]) ++w;
    packed.opposes_last[id] = w == packed.open.size();
  }
  return packed;
}

}  // namespace partialrules

#endif
