#include "core/explain/recourse.h"

#include <limits>

namespace partialrules {
namespace {

// Added for each changed column, so that of equal distances the fewest changes
// win.
constexpr double kChangeCost = 1e-12;
constexpr double kNoWay = std::numeric_limits<double>::infinity();

class RecourseSearch {
 public:
  RecourseSearch(const CellList& list, const RecourseSettings& settings,
                 Runtime& runtime)
      : list_(&list),
        settings_(&settings),
        splitter_(list, runtime),
        own_(list.columns.size()),
        costs_(list.everything.size() * kWordBits),
        point_(list.everything) {}

  void solve(const std::size_t row, int* const found, int* const cells) {
    splitter_.start_row();
    price_cells(row);
    best_cost_ = kNoWay;
    blockers_.clear();
    for (const CellRule& rule : list_->rules) {
      if (!rule.touches(allowed_)) continue;
      if (rule.outcome != settings_->outcome) {
        blockers_.push_back(&rule);
        continue;
      }
      region_ = allowed_;
      rule.narrow(region_);
      search(region_, 0);
    }
    if (best_cost_ == kNoWay) return;
    found[row] = 1;
    for (std::size_t j = 0; j < own_.size(); ++j) {
      if (best_[j] == own_[j]) continue;
      cells[j * list_->rows + row] = static_cast<int>(best_[j]) + 1;
    }
  }

 private:
  void price_cells(const std::size_t row) {
    allowed_.assign(list_->everything.size(), 0);
    for (std::size_t j = 0; j < own_.size(); ++j) {
      const CellColumn& column = list_->columns[j];
      own_[j] = column.cell_of(row);
      set_bit(allowed_.data(), column.bit(own_[j]));
      for (std::size_t cell = 0; cell < column.cells; ++cell) {
        const double cost = settings_->costs[j][cell * list_->rows + row];
        if (std::isnan(cost)) continue;
        set_bit(allowed_.data(), column.bit(cell));
        costs_[column.bit(cell)] = cost;
      }
      splitter_.count_steps(column.cells);
    }
  }

  // Sets `nearest_` and `point_`, and returns their cost. No point of `region`
  // costs less, or changes fewer columns.
  double find_nearest(const Region& region) {
    nearest_ = own_;
    double total = 0;
    std::size_t changes = 0;
    for (std::size_t j = 0; j < own_.size(); ++j) {
      const CellColumn& column = list_->columns[j];
      if (!test_bit(region.data(), column.bit(own_[j]))) {
        double least = kNoWay;
        for_each_bit(&region[column.begin], column.end - column.begin,
                     [&](const std::size_t cell) {
                       if (costs_[column.bit(cell)] >= least) return;
                       least = costs_[column.bit(cell)];
                       nearest_[j] = cell;
                     });
        total += least + kChangeCost;
        if (++changes > settings_->most_changes) return kNoWay;
      }
      column.keep_only(nearest_[j], point_);
    }
    return total;
  }

  void search(Region& region, const std::size_t depth) {
    splitter_.count_steps(own_.size() + blockers_.size());
    const double cost = find_nearest(region);
    if (cost >= best_cost_) return;
    const CellRule* tightest = nullptr;
    std::size_t fewest = own_.size() + 1;
    for (const CellRule* const rule : blockers_) {
      if (!rule->touches(point_)) continue;
      const std::size_t open = rule->open_conditions(region);
      if (open < fewest) {
        tightest = rule;
        fewest = open;
      }
    }
    if (tightest == nullptr) {
      best_cost_ = cost;
      best_ = nearest_;
      return;
    }
    splitter_.any_piece(region, *tightest, depth, [&](Region& piece) {
      search(piece, depth + 1);
      return false;
    });
  }

  const CellList* list_;
  const RecourseSettings* settings_;
  Splitter splitter_;
  // The row: its cells, those that it may have, and the cost of each by bit.
  std::vector<std::size_t> own_;
  Region allowed_;
  std::vector<double> costs_;
  // The search.
  Region region_;
  Region point_;
  std::vector<std::size_t> nearest_;
  std::vector<const CellRule*> blockers_;
  std::vector<std::size_t> best_;
  double best_cost_ = kNoWay;
};

}  // namespace

void find_recourse(const CellList& list, const RecourseSettings& settings,
                   Runtime& runtime, int* const found, int* const cells) {
  search_each(
      list.rows, runtime,
      [&] { return RecourseSearch(list, settings, runtime); },
      [&](RecourseSearch& search, const std::size_t row) {
        search.solve(row, found, cells);
      });
}

}  // namespace partialrules
