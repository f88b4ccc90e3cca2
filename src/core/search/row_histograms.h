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
  // The sum of its rows' `uncommon`: the work of making it from nothing.
  std::size_t updates = 0;
  Lanes total{};
  std::vector<Lanes> cells;
};

class RowHistograms {
 public:
  RowHistograms(const SlotTable& slots, const Kernels& kernels)
      : slots_(&slots),
        kernels_(&kernels),
        next_sums_(slots.uncommon.size()),
        differing_(slots.uncommon.size()),
        roots_(how_many(kMostRoots,
                        slots.uncommon.size() + slots.first_slot.back())),
        recent_(how_many(kMostRecent, slots.first_slot.back())) {}

  // What each row adds: to be filled in before each `start()`.
  std::vector<Lanes>& next_sums() { return next_sums_; }

  // Begins a search among `rows`. Their histogram is made from that of the last
  // search for `label`, as most rows have the sums that they had then.
  void start(const RowBits& rows, const std::size_t label) {
    Root& root = roots_[label % roots_.size()];
    RowHistogram& made = root.histogram;
    made.rows.resize(rows.size());
    RowBits same(rows.size());
    for (std::size_t w = 0; w < rows.size(); ++w) {
      const Word both = rows[w] & made.rows[w];
      Word equal = 0;
      for_each_bit(&both, 1, [&](const std::size_t bit) {
        const std::size_t row = w * kWordBits + bit;
        equal |= static_cast<Word>(!any_lane(root.sums[row] ^ next_sums_[row]))
                 << bit;
      });
      same[w] = equal;
    }
    sums_ = &root.sums;
    if (2 * count_both(same, same) > made.count) {
      change_rows(made, same);
    } else {
      clear(made);
    }
    root.sums.resize(next_sums_.size());
    root.sums.swap(next_sums_);
    change_rows(made, rows);
    recent_.front() = made;
    made_ = 1;
  }

  // For some of the rows of `start()`. Valid until the next call.
  const RowHistogram& of(const RowBits& rows) {
    const RowHistogram* const base = nearest(rows);
    RowHistogram& made = recent_[made_++ % recent_.size()];
    if (base == nullptr) {
      clear(made);
    } else if (base != &made) {
      made = *base;
    }
    change_rows(made, rows);
    fill_commonest(made);
    return made;
  }

 private:
  struct Root {
    std::vector<Lanes> sums;
    RowHistogram histogram;
  };

  static constexpr std::size_t kMostRoots = 64;
  static constexpr std::size_t kMostRecent = 24;

  // As many as fit in 16 MB, and at least one.
  static std::size_t how_many(const std::size_t most, const std::size_t lanes) {
    return std::clamp<std::size_t>((std::size_t{1} << 20U) / (lanes + 1), 1,
                                   most);
  }

  std::size_t count_both(const RowBits& a, const RowBits& b) const {
    return static_cast<std::size_t>(
        kernels_->count_both(a.data(), b.data(), a.size()));
  }

  // Null if starting from nothing is the least work.
  const RowHistogram* nearest(const RowBits& rows) const {
    const std::size_t count = count_both(rows, rows);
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

  void clear(RowHistogram& made) const {
    made.rows.assign(words_for(next_sums_.size()), 0);
    made.cells.assign(slots_->first_slot.back(), Lanes{});
    made.count = 0;
    made.updates = 0;
    made.total = Lanes{};
  }

  // Rows leave before others join, so that no sum overflows.
  void change_rows(RowHistogram& made, const RowBits& rows) {
    update<false>(made.rows, rows, made);
    update<true>(rows, made.rows, made);
    made.rows = rows;
    made.count = count_both(rows, rows);
  }

  // Adds or takes away the rows that are `in` one set and `not_in` the other.
  template <bool kAdd>
  void update(const RowBits& in, const RowBits& not_in, RowHistogram& made) {
    const std::size_t count = list_difference(in, not_in);
    if (count == 0) return;
    // Local copies, as the compiler must assume that a store may change
    // members.
    Lanes* const cells = made.cells.data();
    const Lanes* const row_sums = sums_->data();
    const std::size_t dense = slots_->dense_slot.size();
    std::vector<Lanes*> columns;
    columns.reserve(dense);
    for (const std::size_t slot : slots_->dense_slot)
      columns.push_back(cells + slot);
    const Code* const codes = slots_->dense_codes.memptr();
    const std::uint32_t* const uncommon = slots_->uncommon.data();
    const std::uint32_t* const slots = slots_->slots.data();
    const std::size_t* const row_start = slots_->row_start.data();
    const bool any_sparse = !slots_->slots.empty();
    Lanes total = made.total;
    std::size_t updates = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Row row = differing_[i];
      const Lanes sums = kAdd ? row_sums[row] : -row_sums[row];
      total += sums;
      updates += uncommon[row];
      const Code* const own = codes + row * dense;
#pragma GCC unroll 4
      for (std::size_t j = 0; j < dense; ++j) columns[j][own[j]] += sums;
      if (!any_sparse) continue;
      const std::size_t end = row_start[row + 1];
#pragma GCC unroll 4
      for (std::size_t at = row_start[row]; at < end; ++at) {
        cells[slots[at]] += sums;
      }
    }
    made.total = total;
    made.updates = kAdd ? made.updates + updates : made.updates - updates;
  }

  // Lists the rows in `differing_`, and says how many they are.
  std::size_t list_difference(const RowBits& in, const RowBits& not_in) {
    std::size_t count = 0;
    for (std::size_t w = 0; w < in.size(); ++w) {
      for (Word rest = in[w] & ~not_in[w]; rest != 0; rest &= rest - 1) {
        differing_[count++] = static_cast<Row>(w * kWordBits) +
                              static_cast<Row>(__builtin_ctzll(rest));
      }
    }
    return count;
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
  std::vector<Lanes> next_sums_;
  Rows differing_;
  std::vector<Root> roots_;
  const std::vector<Lanes>* sums_ = nullptr;
  std::vector<RowHistogram> recent_;
  std::size_t made_ = 0;
};

}  // namespace partialrules

#endif
