// Histograms of sets of rows. The sets that a beam visits differ little from
// each other, so each histogram starts from the nearest of the last few, and
// only the rows that differ are added or taken away.
#ifndef PARTIALRULES_CORE_SEARCH_ROW_HISTOGRAMS_H_
#define PARTIALRULES_CORE_SEARCH_ROW_HISTOGRAMS_H_

#include "core/runtime/lanes.h"
#include "core/search/slot_table.h"

namespace partialrules {

struct RowHistogram {
  RowBits rows;
  std::size_t count = 0;
  // The slots that its rows fill, which is the work of making it from nothing.
  std::size_t updates = 0;
  Lanes total{};
  std::vector<Lanes> cells;
};

class RowHistograms {
 public:
  RowHistograms(const SlotTable& slots, const Kernels& kernels)
      : slots_(&slots),
        kernels_(&kernels),
        sums_(slots.row_start.size() - 1),
        recent_(std::clamp<std::size_t>(
            kMostCells / (slots.first_slot.back() + 1), 1, kMostKept)) {}

  // What each row adds, to be set anew. Earlier histograms are forgotten.
  std::vector<Lanes>& new_sums() {
    made_ = 0;
    return sums_;
  }

  // Valid until the next call.
  const RowHistogram& of(const RowBits& rows) {
    const std::size_t count = count_both(rows, rows);
    const RowHistogram* const base = nearest(rows, count);
    RowHistogram& made = recent_[made_++ % recent_.size()];
    if (base == nullptr) {
      made.rows.assign(rows.size(), 0);
      made.cells.assign(slots_->first_slot.back(), Lanes{});
      made.updates = 0;
      made.total = Lanes{};
    } else if (base != &made) {
      made = *base;
    }
    // Rows leave before others join, so that no sum overflows.
    update<false>(made.rows, rows, made);
    update<true>(rows, made.rows, made);
    made.rows = rows;
    made.count = count;
    fill_commonest(made);
    return made;
  }

 private:
  static constexpr std::size_t kMostKept = 24;
  static constexpr std::size_t kMostCells = std::size_t{1} << 20U;

  std::size_t count_both(const RowBits& a, const RowBits& b) const {
    return static_cast<std::size_t>(
        kernels_->count_both(a.data(), b.data(), a.size()));
  }

  // Null if starting from nothing is the least work.
  const RowHistogram* nearest(const RowBits& rows,
                              const std::size_t count) const {
    const RowHistogram* found = nullptr;
    std::size_t least = count;
    for (std::size_t i = std::min(made_, recent_.size()); i-- > 0;) {
      const RowHistogram& other = recent_[i];
      if (other.count >= count + least || count >= other.count + least) {
        continue;
      }
      const std::size_t differing =
          count + other.count - 2 * count_both(rows, other.rows);
      if (differing < least) {
        least = differing;
        found = &other;
      }
    }
    return found;
  }

  // Adds or takes away the rows that are `in` one set and `not_in` the other.
  template <bool kAdd>
  void update(const RowBits& in, const RowBits& not_in, RowHistogram& made) {
    Lanes* const cells = made.cells.data();
    const Lanes* const row_sums = sums_.data();
    const std::uint32_t* const slots = slots_->slots.data();
    const std::size_t* const row_start = slots_->row_start.data();
    Lanes total = made.total;
    std::size_t updates = 0;
    for (std::size_t w = 0; w < in.size(); ++w) {
      const Word word = in[w] & ~not_in[w];
      for_each_bit(&word, 1, [&](const std::size_t bit) {
        const std::size_t row = w * kWordBits + bit;
        const Lanes sums = kAdd ? row_sums[row] : -row_sums[row];
        const std::size_t end = row_start[row + 1];
        total += sums;
        updates += end - row_start[row];
#pragma GCC unroll 4
        for (std::size_t at = row_start[row]; at < end; ++at) {
          cells[slots[at]] += sums;
        }
      });
    }
    made.total = total;
    made.updates = kAdd ? made.updates + updates : made.updates - updates;
  }

  void fill_commonest(RowHistogram& made) const {
    Lanes* const cells = made.cells.data();
    for (std::size_t column = 0; column < slots_->commonest.size(); ++column) {
      Lanes* const first = cells + slots_->first_slot[column];
      Lanes& commonest = first[slots_->commonest[column]];
      commonest = Lanes{};
      commonest = made.total -
                  std::accumulate(first, cells + slots_->first_slot[column + 1],
                                  Lanes{});
    }
  }

  const SlotTable* slots_;
  const Kernels* kernels_;
  std::vector<Lanes> sums_;
  std::vector<RowHistogram> recent_;
  std::size_t made_ = 0;
};

}  // namespace partialrules

#endif
