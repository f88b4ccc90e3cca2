// A decision list over cells: the pieces into which its conditions split each
// column. No rule can tell two values of one cell apart, so a statement about
// all possible rows becomes one about finitely many.
#ifndef PARTIALRULES_CORE_EXPLAIN_CELL_LIST_H_
#define PARTIALRULES_CORE_EXPLAIN_CELL_LIST_H_

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <vector>

#include "core/runtime/runtime.h"
#include "core/table/column_view.h"

namespace partialrules {

// A set of cells for each column, as bits. It holds the rows whose every value
// lies in its column's set.
using Region = std::vector<Word>;

struct CellColumn {
  ColumnView values;
  std::vector<double> cuts;  // Sorted.
  // The cell of the values below the first cut, at it, between it and the next,
  // and so on, and lastly of missing values.
  std::vector<std::size_t> cell_at;
  std::size_t cells = 0;
  // The column's words in a region.
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t cell_of(std::size_t row) const;
  std::size_t bit(const std::size_t cell) const {
    return begin * kWordBits + cell;
  }
  // Gives `region` the cells that `source` has in this column.
  void copy(const Region& source, Region& region) const {
    for (std::size_t w = begin; w < end; ++w) region[w] = source[w];
  }
  void keep_only(const std::size_t cell, Region& region) const {
    for (std::size_t w = begin; w < end; ++w) region[w] = 0;
    set_bit(region.data(), bit(cell));
  }
};

// All that one rule asks of one column.
struct CellCondition {
  std::size_t column = 0;
  std::size_t begin = 0;
  std::vector<Word> cells;

  bool touches(const Region& region) const {
    for (std::size_t w = 0; w < cells.size(); ++w) {
      if ((region[begin + w] & cells[w]) != 0) return true;
    }
    return false;
  }
  bool holds(const Region& region) const {
    for (std::size_t w = 0; w < cells.size(); ++w) {
      if ((region[begin + w] & ~cells[w]) != 0) return false;
    }
    return true;
  }
  void narrow(Region& region) const {
    for (std::size_t w = 0; w < cells.size(); ++w) {
      region[begin + w] &= cells[w];
    }
  }
  void remove_from(Region& region) const {
    for (std::size_t w = 0; w < cells.size(); ++w) {
      region[begin + w] &= ~cells[w];
    }
  }
};

struct CellRule {
  int outcome = 0;  // A class from 1, or 0 to defer.
  std::vector<CellCondition> conditions;

  bool touches(const Region& region) const {
    for (const CellCondition& condition : conditions) {
      if (!condition.touches(region)) return false;
    }
    return true;
  }
  // How many conditions some row of `region` fails.
  std::size_t open_conditions(const Region& region) const {
    std::size_t open = 0;
    for (const CellCondition& condition : conditions) {
      if (!condition.holds(region)) ++open;
    }
    return open;
  }
  void narrow(Region& region) const {
    for (const CellCondition& condition : conditions) condition.narrow(region);
  }
};

struct CellList {
  std::vector<CellColumn> columns;
  // The last has no condition, so every row meets one.
  std::vector<CellRule> rules;
  Region everything;
  std::size_t rows = 0;
  // For one row's search. Deciding whether a region has one outcome is
  // coNP-complete, so some lists must be refused.
  std::size_t most_steps = 0;

  // Sets the column's words.
  void add_column(CellColumn column);
};

// Takes rules out of regions, for one thread.
class Splitter {
 public:
  Splitter(const CellList& list, Runtime& runtime)
      : most_steps_(list.most_steps),
        pieces_(list.rules.size() + 1, list.everything),
        check_(runtime) {}

  void start_row() { steps_ = 0; }

  // Throws std::overflow_error once a row has taken too many.
  void count_steps(const std::size_t steps) {
    check_.after(steps);
    steps_ += steps;
    if (steps_ > most_steps_) throw std::overflow_error("Too many steps.");
  }

  // Visits `region` less `rule`, in one disjoint piece for each open condition,
  // until a visit returns true. `rule` must touch `region`, which is used up.
  // Visits may split their piece by another rule, at the next `depth`.
  template <typename Visit>
  bool any_piece(Region& region, const CellRule& rule, const std::size_t depth,
                 const Visit& visit) {
    Region& piece = pieces_[depth];
    for (const CellCondition& condition : rule.conditions) {
      if (condition.holds(region)) continue;
      piece = region;
      condition.remove_from(piece);
      if (visit(piece)) return true;
      condition.narrow(region);
    }
    return false;
  }

 private:
  std::size_t most_steps_;
  std::size_t steps_ = 0;
  std::vector<Region> pieces_;
  PacedCheck check_;
};

inline std::size_t CellColumn::cell_of(const std::size_t row) const {
  const double value = values[row];
  if (std::isnan(value)) return cell_at.back();
  if (cuts.empty()) return cell_at.front();
  // A binary search without branches, which random values would mispredict.
  std::size_t at = 0;
  for (std::size_t left = cuts.size(); left > 1; left -= left / 2) {
    at += static_cast<std::size_t>(cuts[at + left / 2] <= value) * (left / 2);
  }
  return cell_at[2 * at + static_cast<std::size_t>(cuts[at] <= value) +
                 static_cast<std::size_t>(cuts[at] < value)];
}

inline void CellList::add_column(CellColumn column) {
  column.begin = everything.size();
  column.end = column.begin + words_for(column.cells);
  everything.resize(column.end);
  fill_bits(&everything[column.begin], column.cells);
  columns.push_back(std::move(column));
}

// Calls visit(search, item) for each item below `count`, in parallel, with a
// search from make() that no other thread has.
template <typename Make, typename Visit>
void search_each(const std::size_t count, Runtime& runtime, const Make& make,
                 const Visit& visit) {
  constexpr std::size_t kBlock = 512;
  constexpr double kStepsEach = 1000;
  runtime.deal_tasks(
      (count + kBlock - 1) / kBlock, kStepsEach * static_cast<double>(count),
      [&](const std::size_t block, std::size_t) {
        auto search = make();
        const std::size_t end = std::min(count, (block + 1) * kBlock);
        for (std::size_t i = block * kBlock; i < end; ++i) visit(search, i);
      });
}

}  // namespace partialrules

#endif
