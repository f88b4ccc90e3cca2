#include "core/table/bins.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/table/buckets.h"

namespace partialrules {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// All of a column's values in [low, high].
struct Cell {
  double low = kInfinity;
  double high = -kInfinity;
  std::size_t count = 0;

  void add(const double value) {
    low = std::min(low, value);
    high = std::max(high, value);
    ++count;
  }
};

void append_sorted(const ColumnView& column, const std::size_t rows,
                   std::vector<Cell>& cells) {
  std::vector<double> values;
  for (std::size_t row = 0; row < rows; ++row) {
    if (!std::isnan(column[row])) values.push_back(column[row]);
  }
  std::sort(values.begin(), values.end());
  for (const double value : values) {
    if (cells.empty() || cells.back().high != value) cells.emplace_back();
    cells.back().add(value);
  }
}

// Appends sorted cells that are fine enough to place `bins` quantiles: a bucket
// with a large share of the untied rows is divided again.
void append_cells(const ColumnView& column, const std::size_t rows,
                  const std::size_t bins, std::vector<Cell>& cells) {
  const Buckets bucket(column, rows);
  if (rows <= Buckets::kCount / 8 || !bucket.divides()) {
    append_sorted(column, rows, cells);
    return;
  }
  std::vector<Cell> found(Buckets::kCount);
  constexpr std::size_t kBatch = 32;
  column.for_each_batch<kBatch>(
      rows, [&](std::size_t, const double* const values, const auto count) {
        std::array<std::uint32_t, kBatch> index;  // NOLINT(*-member-init)
        for (std::size_t i = 0; i < count; ++i) index[i] = bucket(values[i]);
        for (std::size_t i = 0; i < count; ++i) {
          if (!std::isnan(values[i])) found[index[i]].add(values[i]);
        }
      });
  std::size_t used = 0;
  std::size_t untied = 0;
  for (const Cell& cell : found) {
    used += static_cast<std::size_t>(cell.count > 0);
    if (cell.low < cell.high) untied += cell.count;
  }
  const std::size_t most = used <= bins ? 0 : untied / (8 * bins);
  const auto too_coarse = [most](const Cell& cell) {
    return cell.low < cell.high && cell.count > most;
  };
  std::vector<std::vector<double>> inside(Buckets::kCount);
  if (std::any_of(found.begin(), found.end(), too_coarse)) {
    for (std::size_t row = 0; row < rows; ++row) {
      const double value = column[row];
      if (std::isnan(value)) continue;
      const std::size_t index = bucket(value);
      if (too_coarse(found[index])) inside[index].push_back(value);
    }
  }
  for (std::size_t index = 0; index < Buckets::kCount; ++index) {
    const std::vector<double> values = std::move(inside[index]);
    if (!values.empty()) {
      append_cells({values.data(), nullptr}, values.size(), bins, cells);
    } else if (found[index].count > 0) {
      cells.push_back(found[index]);
    }
  }
}

// The size s at which counts capped at s add up to `bins` times s.
double bin_size(const std::vector<Cell>& cells, const std::size_t bins) {
  std::vector<std::size_t> counts;
  std::size_t rest = 0;
  for (const Cell& cell : cells) {
    counts.push_back(cell.count);
    rest += cell.count;
  }
  const auto end = counts.begin() + static_cast<std::ptrdiff_t>(bins);
  std::partial_sort(counts.begin(), end, counts.end(), std::greater<>());
  std::size_t heavy = 0;
  while (heavy + 1 < bins && counts[heavy] * (bins - heavy) > rest) {
    rest -= counts[heavy++];
  }
  return static_cast<double>(rest) / static_cast<double>(bins - heavy);
}

// Gap g lies between cells g and g + 1.
CutWindow window_over(const std::vector<Cell>& cells, const std::size_t first,
                      const std::size_t last, const std::size_t best,
                      const bool quantile) {
  return {cells[first].high, cells[last + 1].low,
          cells[best].high / 2 + cells[best + 1].low / 2, quantile};
}

void append_quantiles(const std::vector<Cell>& cells, const std::size_t bins,
                      const double slack, std::vector<CutWindow>& windows) {
  const double size = bin_size(cells, bins);
  std::vector<double> place;  // Of each gap, in bins.
  double below = 0;
  for (std::size_t gap = 0; gap + 1 < cells.size(); ++gap) {
    below += std::min(1.0, static_cast<double>(cells[gap].count) / size);
    place.push_back(below);
  }
  std::size_t open = 0;  // The first gap that no window holds.
  std::size_t best = 0;
  for (std::size_t quantile = 1; quantile < bins; ++quantile) {
    const auto distance = [&](const std::size_t gap) {
      return std::fabs(place[gap] - static_cast<double>(quantile));
    };
    while (best + 1 < place.size() && distance(best + 1) < distance(best)) {
      ++best;
    }
    if (best < open) continue;
    std::size_t first = best;
    std::size_t last = best;
    while (first > open && distance(first - 1) <= slack) --first;
    while (last + 1 < place.size() && distance(last + 1) <= slack) ++last;
    windows.push_back(window_over(cells, first, last, best, true));
    open = last + 1;
  }
}

// How many cells either side of a value show what is usual there.
constexpr std::size_t kNearby = 8;

// Whether a cell holds many times the rows of those around it.
bool is_spike(const std::vector<Cell>& cells, const std::size_t cell) {
  const std::size_t first = cell - std::min(cell, kNearby);
  const std::size_t end = std::min(cells.size(), cell + kNearby + 1);
  std::size_t dwarfed = 0;
  for (std::size_t other = first; other < end; ++other) {
    if (8 * cells[other].count <= cells[cell].count) ++dwarfed;
  }
  return 2 * dwarfed > end - first;
}

// How many cells at the start lie beyond a gap that is several times as wide as
// the steps that follow it, and wider than `least`. The iterators may run
// backwards.
template <typename Iterator>
std::size_t count_outlying(const Iterator& begin, const Iterator& end,
                           const double least) {
  constexpr auto kSteps = static_cast<std::ptrdiff_t>(kNearby);
  for (auto count = std::min(kSteps, end - begin - kSteps - 1); count > 0;
       --count) {
    const Cell& outer = begin[count - 1];
    const Cell& inner = begin[count];
    const double gap = std::max(inner.low - outer.high, outer.low - inner.high);
    const double steps = std::fabs(begin[count + kSteps].low - inner.low);
    if (gap > 4 * steps / kSteps && gap > least) {
      return static_cast<std::size_t>(count);
    }
  }
  return 0;
}

// The cells of special codes: values that many rows share, and that lie further
// from the others than those spread. If `keen`, a smaller gap or a spike will
// do. The commonest are kept, so that about half of the bins are left for
// quantiles.
std::vector<std::size_t> special_cells(const std::vector<Cell>& cells,
                                       const std::size_t present,
                                       const std::size_t bins,
                                       const bool keen) {
  if (cells.size() <= 2 * kNearby) return {};
  const double least =
      keen ? 0 : cells[cells.size() - 1 - kNearby].high - cells[kNearby].low;
  const std::size_t below = count_outlying(cells.begin(), cells.end(), least);
  const std::size_t above = count_outlying(cells.rbegin(), cells.rend(), least);
  const std::size_t fewest = std::max<std::size_t>(5, present / 1000);
  std::vector<std::size_t> found;
  std::vector<std::size_t> inside;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const std::size_t count = cells[cell].count;
    if (cells[cell].low < cells[cell].high || count < fewest) continue;
    if (cell < below || cell + above >= cells.size()) {
      found.push_back(cell);
    } else if (keen && 4 * bins * count >= present && is_spike(cells, cell)) {
      inside.push_back(cell);
    }
  }
  // Many spikes are no codes, but amounts that heap on round numbers.
  constexpr std::size_t kMostSpikes = 3;
  if (inside.size() <= kMostSpikes) {
    found.insert(found.end(), inside.begin(), inside.end());
  }
  std::stable_sort(found.begin(), found.end(),
                   [&](const std::size_t a, const std::size_t b) {
                     return cells[a].count > cells[b].count;
                   });
  found.resize(std::min(found.size(), bins / 4));
  return found;
}

// Neighbouring cells that are binned apart from the rest.
struct Stretch {
  std::vector<Cell> cells;
  std::size_t count = 0;
  std::size_t bins = 1;

  // Rows to a bin, or none if it cannot be divided further.
  double crowding() const {
    if (bins == cells.size()) return 0;
    return static_cast<double>(count) / static_cast<double>(bins);
  }
};

// Each special cell is a stretch. Spare bins go to the most crowded.
std::vector<Stretch> split_at(const std::vector<Cell>& cells,
                              const std::vector<std::size_t>& special,
                              const std::size_t bins) {
  std::vector<bool> starts(cells.size() + 1);
  starts[0] = true;
  for (const std::size_t cell : special) starts[cell] = starts[cell + 1] = true;
  std::vector<Stretch> stretches;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    if (starts[cell]) stretches.emplace_back();
    stretches.back().cells.push_back(cells[cell]);
    stretches.back().count += cells[cell].count;
  }
  const auto less_crowded = [](const Stretch& a, const Stretch& b) {
    return a.crowding() < b.crowding();
  };
  for (std::size_t used = stretches.size(); used < bins; ++used) {
    ++std::max_element(stretches.begin(), stretches.end(), less_crowded)->bins;
  }
  return stretches;
}

}  // namespace

ColumnCuts find_cuts(const ColumnView& column, const std::size_t rows,
                     const std::size_t bins, const bool wide) {
  std::vector<Cell> cells;
  append_cells(column, rows, bins, cells);
  ColumnCuts cuts;
  std::size_t present = 0;
  for (const Cell& cell : cells) present += cell.count;
  cuts.has_missing = present < rows;
  if (cells.size() > bins) {
    std::size_t done = 0;
    for (const Stretch& stretch :
         split_at(cells, special_cells(cells, present, bins, wide), bins)) {
      if (done > 0) {
        const std::size_t gap = done - 1;
        cuts.windows.push_back(window_over(cells, gap, gap, gap, false));
      }
      append_quantiles(stretch.cells, stretch.bins, wide ? 0.499 : 0.25,
                       cuts.windows);
      done += stretch.cells.size();
    }
    return cuts;
  }
  for (std::size_t gap = 0; gap + 1 < cells.size(); ++gap) {
    cuts.windows.push_back(window_over(cells, gap, gap, gap, false));
  }
  cuts.zero_one = cells.size() == 2 && cells[0].low == 0 &&
                  cells[0].high == 0 && cells[1].low == 1 && cells[1].high == 1;
  return cuts;
}

}  // namespace partialrules
