// Exact search for columns with many cuts. The last two conditions of a rule
// come from pair histograms; any before them are tried one by one, each over
// its own rows.
#include "core/search/column_sums.h"
#include "core/search/histograms.h"
#include "core/search/pair_scan.h"
#include "core/search/search.h"

namespace partialrules {
namespace {

using SplitsIterator = std::vector<ColumnSplits>::const_iterator;

// The histograms of one set of rows: kept ones if there are any, otherwise
// built on demand from a copy of the rows.
struct HistogramSource {
  const Histograms* kept = nullptr;
  const RowBlock* block = nullptr;
};

class alignas(64) HistogramWalker {
 public:
  HistogramWalker(const BinnedTable& table, const Scores& scores,
                  Runtime& runtime, const BestRule& best)
      : table_(&table),
        scores_(&scores),
        runtime_(&runtime),
        check_(runtime),
        narrowing_(table, scores.classes(), best),
        sums_(scores.width()),
        pairs_(table, scores) {}

  BestRule& best() { return narrowing_.best(); }

  std::vector<ConditionId> add_one(const HistogramSource& source,
                                   const ConditionId* const first,
                                   const ConditionId* const last) {
    std::size_t loaded = table_->conditions[*first].column;
    load_column(source, loaded);
    return narrowing_.extend(
        first, last, sums_.total_weight(), [&](const ConditionId id) {
          const Condition& condition = table_->conditions[id];
          if (condition.column != loaded) {
            loaded = condition.column;
            load_column(source, loaded);
          }
          return sums_.tally(condition);
        });
  }

  // Every two conditions, of which the first is on column `a` and the second
  // on that or a later one.
  void add_two(const HistogramSource& source, const SplitsIterator a,
               const SplitsIterator end) {
    if (a->splits.size() > 1) {
      scan(*a, *a, diagonal_cells(source, a->column));
    }
    for (SplitsIterator b = a + 1; b != end; ++b) {
      scan(*a, *b, pair_cells(source, a->column, b->column));
    }
  }

  // Every rule that goes on with live[index] and then has later conditions.
  void descend(const Rows& rows, const std::vector<ConditionId>& live,
               const std::size_t index) {
    if (index + 1 == live.size()) return;
    runtime_->check();
    const Rows inside = table_->rows_meeting({Term{live[index]}}, rows);
    std::vector<std::size_t> columns;
    for (std::size_t i = index + 1; i < live.size(); ++i) {
      const std::size_t column = table_->conditions[live[i]].column;
      if (columns.empty() || columns.back() != column) {
        columns.push_back(column);
      }
    }
    const RowBlock block(*table_, *scores_, inside.data(), inside.size(),
                         columns, 1, *runtime_);
    const HistogramSource source{nullptr, &block};
    narrowing_.prefix().push_back(live[index]);
    const std::vector<ConditionId> next =
        add_one(source, &live[index + 1], live.data() + live.size());
    if (narrowing_.terms_left() == 2) {
      const std::vector<ColumnSplits> splits = split_conditions(*table_, next);
      for (auto a = splits.begin(); a != splits.end(); ++a) {
        add_two(source, a, splits.end());
      }
    } else {
      for (std::size_t i = 0; i < next.size(); ++i) descend(inside, next, i);
    }
    narrowing_.prefix().pop_back();
  }

 private:
  void scan(const ColumnSplits& a, const ColumnSplits& b,
            const Units* const cells) {
    check_.after(table_->slots(a.column) * table_->slots(b.column) *
                 scores_->width());
    pairs_.scan(a, b, cells, narrowing_);
  }

  const Units* single_cells(const HistogramSource& source,
                            const std::size_t column) {
    const std::size_t size = table_->slots(column) * scores_->width();
    check_.after(size);
    if (source.kept != nullptr) return source.kept->single(column);
    check_.after(source.block->steps());
    singles_.assign(size, 0);
    source.block->add_to(column, singles_.data());
    return singles_.data();
  }

  void load_column(const HistogramSource& source, const std::size_t column) {
    sums_.load(single_cells(source, column), table_->slots(column));
  }

  // The joint histogram of a column with itself.
  const Units* diagonal_cells(const HistogramSource& source,
                              const std::size_t column) {
    const Units* const singles = single_cells(source, column);
    const std::size_t slots = table_->slots(column);
    const std::size_t width = scores_->width();
    cells_.assign(slots * slots * width, 0);
    for (std::size_t slot = 0; slot < slots; ++slot) {
      std::copy_n(singles + slot * width, width,
                  &cells_[slot * (slots + 1) * width]);
    }
    return cells_.data();
  }

  const Units* pair_cells(const HistogramSource& source, const std::size_t a,
                          const std::size_t b) {
    if (source.kept != nullptr && source.kept->has_pairs(a)) {
      return source.kept->pair(a, b);
    }
    check_.after(source.block->steps());
    cells_.assign(table_->slots(a) * table_->slots(b) * scores_->width(), 0);
    source.block->add_to(a, b, cells_.data());
    return cells_.data();
  }

  const BinnedTable* table_;
  const Scores* scores_;
  Runtime* runtime_;
  PacedCheck check_;
  Narrowing narrowing_;
  ColumnSums sums_;
  PairScan pairs_;
  std::vector<Units> singles_;
  std::vector<Units> cells_;
};

class HistogramSearch final : public Search {
 public:
  HistogramSearch(const BinnedTable& table, std::vector<ConditionId> ids,
                  const Scores& scores, const double room, Runtime& runtime)
      : table_(&table),
        scores_(&scores),
        runtime_(&runtime),
        all_(std::move(ids)),
        kept_(table, scores, room) {}

  void run(const RowBits& open, BestRule& best) override {
    if (all_.empty()) return;
    if (!filled_) kept_.add(list_rows(open), 1, *runtime_);
    filled_ = true;
    HistogramWalker first(*table_, *scores_, *runtime_, best);
    const std::vector<ConditionId> live = first.add_one(
        {&kept_, nullptr}, all_.data(), all_.data() + all_.size());
    best.merge(first.best());
    if (live.empty()) return;
    // The best pair comes first even for longer rules: it tightens the bounds.
    run_pairs(open, live, best);
    if (best.objective().max_terms == 2) return;
    const Rows rows = list_rows(open);
    share_out(live.size(), Runtime::kMuchWork, best,
              [&](HistogramWalker& walker, const std::size_t index) {
                walker.descend(rows, live, index);
              });
  }

  void forget(const Rows& removed) override {
    kept_.add(removed, -1, *runtime_);
  }

 private:
  template <typename Task>
  void share_out(const std::size_t count, const double work, BestRule& best,
                 const Task& task) {
    share_search(
        *runtime_, count, work, best,
        [&] { return HistogramWalker(*table_, *scores_, *runtime_, best); },
        task);
  }

  void run_pairs(const RowBits& open, const std::vector<ConditionId>& live,
                 BestRule& best) {
    const std::vector<ColumnSplits> splits = split_conditions(*table_, live);
    std::optional<RowBlock> block;
    if (!kept_.has_pairs(splits.back().column)) {
      std::vector<std::size_t> columns(splits.size());
      std::transform(splits.begin(), splits.end(), columns.begin(),
                     [](const ColumnSplits& one) { return one.column; });
      const Rows rows = list_rows(open);
      block.emplace(*table_, *scores_, rows.data(), rows.size(), columns, 1,
                    *runtime_);
    }
    const HistogramSource source{&kept_, block ? &*block : nullptr};
    // Tasks are numbered by column, as in Histograms::add().
    share_out(table_->columns(),
              block ? Runtime::kMuchWork : Histograms::pair_slots(*table_),
              best, [&](HistogramWalker& walker, const std::size_t column) {
                const auto a = std::find_if(splits.begin(), splits.end(),
                                            [=](const ColumnSplits& one) {
                                              return one.column == column;
                                            });
                if (a != splits.end()) walker.add_two(source, a, splits.end());
              });
  }

  const BinnedTable* table_;
  const Scores* scores_;
  Runtime* runtime_;
  std::vector<ConditionId> all_;
  Histograms kept_;
  bool filled_ = false;
};

}  // namespace

std::unique_ptr<Search> histogram_search(const BinnedTable& table,
                                         std::vector<ConditionId> ids,
                                         const Scores& scores,
                                         const double room, Runtime& runtime) {
  return std::make_unique<HistogramSearch>(table, std::move(ids), scores, room,
                                           runtime);
}

}  // namespace partialrules
