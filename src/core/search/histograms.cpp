#include "core/search/histograms.h"

#include <algorithm>
#include <numeric>

namespace partialrules {

RowBlock::RowBlock(const BinnedTable& table, const Scores& scores,
                   const Row* const rows, const std::size_t count,
                   const std::vector<std::size_t>& columns, const Units sign,
                   Runtime& runtime)
    : table_(&table),
      width_(scores.width()),
      codes_(static_cast<arma::uword>(count), table.codes.n_cols,
             arma::fill::none),
      tallies_(static_cast<arma::uword>(width_),
               static_cast<arma::uword>(count), arma::fill::none) {
  const auto copy_tallies = [&] {
    Units* to = tallies_.memptr();
    for (std::size_t i = 0; i < count; ++i) {
      const Units* const from = scores.of(rows[i]);
      for (std::size_t lane = 0; lane < width_; lane += kLanes, to += kLanes) {
        store_lanes(to, load_lanes(from + lane) * sign);
      }
    }
  };
  const auto copy_codes = [this, rows, count](const std::size_t column) {
    const Code* const from = table_->column_codes(column);
    Code* const to = codes_.colptr(static_cast<arma::uword>(column));
    std::transform(rows, rows + count, to,
                   [from](const Row row) { return from[row]; });
  };
  runtime.deal_tasks(columns.size() + 1,
                     static_cast<double>(count * columns.size()),
                     [&](const std::size_t task, std::size_t) {
                       if (task == 0) {
                         copy_tallies();
                       } else {
                         copy_codes(columns[task - 1]);
                       }
                     });
}

// Slots are worked out a batch at a time, in vector code, which leaves the
// scattered additions the least to do.
template <typename Slot>
void RowBlock::add_by(const Slot& slot, Units* const cells) const {
  constexpr std::size_t kBatch = 64;
  const auto add = [&](const std::size_t first, const auto size,
                       const auto width) {
    const std::size_t count = size;
    std::array<std::uint16_t, kBatch> slots;  // NOLINT(*-member-init)
    for (std::size_t i = 0; i < count; ++i) slots[i] = slot(first + i);
    const Units* const tallies = tallies_.memptr() + first * width;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < count; ++i) {
      Units* const cell = cells + slots[i] * width;
      for (std::size_t lane = 0; lane < width; lane += kLanes) {
        store_lanes(cell + lane, load_lanes(cell + lane) +
                                     load_lanes(tallies + i * width + lane));
      }
    }
  };
  const std::size_t rows = codes_.n_rows;
  std::size_t first = 0;
  for (; width_ == kLanes && first + kBatch <= rows; first += kBatch) {
    add(first, std::integral_constant<std::size_t, kBatch>(),
        std::integral_constant<std::size_t, kLanes>());
  }
  for (; first < rows; first += kBatch) {
    add(first, std::min(kBatch, rows - first), width_);
  }
}

void RowBlock::add_to(const std::size_t column, Units* const cells) const {
  const Code* const codes = codes_.colptr(static_cast<arma::uword>(column));
  add_by([codes](const std::size_t i) { return codes[i]; }, cells);
}

void RowBlock::add_to(const std::size_t a, const std::size_t b,
                      Units* const cells) const {
  const Code* const first = codes_.colptr(static_cast<arma::uword>(a));
  const Code* const second = codes_.colptr(static_cast<arma::uword>(b));
  const auto stride = static_cast<std::uint16_t>(table_->slots(b));
  add_by(
      [=](const std::size_t i) {
        return static_cast<std::uint16_t>(first[i] * stride + second[i]);
      },
      cells);
}

Histograms::Histograms(const BinnedTable& table, const Scores& scores,
                       const double room)
    : table_(&table),
      scores_(&scores),
      slots_before_{0},
      cells_(table.columns()) {
  for (std::size_t column = 0; column < table.columns(); ++column) {
    slots_before_.push_back(slots_before_.back() + table.slots(column));
  }
  for (double left = room; paired_ < table.columns(); ++paired_) {
    left -=
        static_cast<double>(start(paired_, table.columns()) * sizeof(Units));
    if (left < 0) break;
  }
}

double Histograms::pair_slots(const BinnedTable& table) {
  double before = 0;
  double total = 0;
  for (std::size_t column = 0; column < table.columns(); ++column) {
    total += before * static_cast<double>(table.slots(column));
    before += static_cast<double>(table.slots(column));
  }
  return total;
}

double Histograms::usual_room(const BinnedTable& table) {
  return std::max(256e6, 4 * static_cast<double>(table.codes.n_elem));
}

void Histograms::add(const Rows& rows, const Units sign, Runtime& runtime) {
  // Small enough that a block's tallies stay in the second-level cache.
  const std::size_t block_rows =
      std::max<std::size_t>(4096, 65536 / scores_->width());
  std::vector<std::size_t> columns(table_->columns());
  std::iota(columns.begin(), columns.end(), std::size_t{0});
  const std::size_t parts = columns.size() * (1 + paired_ / 2);
  std::size_t first = 0;
  do {
    const std::size_t count = std::min(block_rows, rows.size() - first);
    const RowBlock block(*table_, *scores_, rows.data() + first, count, columns,
                         sign, runtime);
    const auto add_column = [&](const std::size_t a, std::size_t) {
      const std::size_t end = has_pairs(a) ? columns.size() : a + 1;
      // Made on first use, by the thread that will keep it.
      cells_[a].resize(start(a, end));
      block.add_to(a, cells_[a].data());
      PacedCheck check(runtime);
      for (std::size_t b = a + 1; b < end; ++b) {
        block.add_to(a, b, &cells_[a][start(a, b)]);
        check.after(block.steps());
      }
    };
    // Even a few rows are worth the threads, which hold the cells in cache.
    runtime.deal_tasks(columns.size(),
                       static_cast<double>(parts * (count + 100)), add_column);
    first += count;
  } while (first < rows.size());
}

}  // namespace partialrules
