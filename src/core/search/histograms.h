// Tallies by bin, for single columns and for pairs of them.
#ifndef PARTIALRULES_CORE_SEARCH_HISTOGRAMS_H_
#define PARTIALRULES_CORE_SEARCH_HISTOGRAMS_H_

#include "core/search/scores.h"
#include "core/table/binned_table.h"

namespace partialrules {

// Some rows' codes and tallies, copied side by side.
class RowBlock {
 public:
  // Holds only the `columns` named. With `sign` -1, adding it subtracts.
  RowBlock(const BinnedTable& table, const Scores& scores, const Row* rows,
           std::size_t count, const std::vector<std::size_t>& columns,
           Units sign, Runtime& runtime);

  // The work of one add_to().
  std::size_t steps() const { return tallies_.n_elem; }
  // `cells` has a tally for each slot.
  void add_to(std::size_t column, Units* cells) const;
  // `cells` has a tally for each slot of `a` and, varying fastest, of `b`.
  void add_to(std::size_t a, std::size_t b, Units* cells) const;

 private:
  template <typename Slot>
  void add_by(const Slot& slot, Units* cells) const;

  const BinnedTable* table_;
  std::size_t width_;
  Matrix<Code> codes_;
  Matrix<Units> tallies_;
};

// Histograms that follow a shrinking set of rows by subtraction, so that a
// whole list costs about two passes over the table.
class Histograms {
 public:
  // Pairs are kept for as many first columns as fit in `room` bytes.
  Histograms(const BinnedTable& table, const Scores& scores, double room);

  // The number of slots in the histograms of all pairs of columns.
  static double pair_slots(const BinnedTable& table);
  // 256 MB, or half the size of the table as doubles if that is more.
  static double usual_room(const BinnedTable& table);

  void add(const Rows& rows, Units sign, Runtime& runtime);

  bool has_pairs(const std::size_t a) const { return a < paired_; }
  const Units* single(const std::size_t column) const {
    return cells_[column].data();
  }
  // Needs has_pairs(a), and a < b.
  const Units* pair(const std::size_t a, const std::size_t b) const {
    return &cells_[a][start(a, b)];
  }

 private:
  std::size_t start(const std::size_t a, const std::size_t b) const {
    const std::size_t between = slots_before_[b] - slots_before_[a + 1];
    return table_->slots(a) * (1 + between) * scores_->width();
  }

  const BinnedTable* table_;
  const Scores* scores_;
  std::size_t paired_ = 0;
  std::vector<std::size_t> slots_before_;
  // For each column: its own histogram, then any with the later columns.
  std::vector<std::vector<Units>> cells_;
};

}  // namespace partialrules

#endif
