// Exact search for columns with many cuts. The last two conditions of a rule
// come from pair histograms; any before them are tried one by one, each over
// its own rows.
#include <deque>
#include <numeric>

#include "core/column_sums.h"
#include "core/histograms.h"
#include "core/pair_scan.h"
#include "core/search.h"

namespace partialrules {
namespace {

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

  // Every two conditions of which the first is on columns[index].
  void add_two(const HistogramSource& source,
               const std::vector<ColumnChains>& columns,
               const std::size_t index) {
    const ColumnChains& a = columns[index];
    load_column(source, a.column);
    pairs_.scan(a, sums_, narrowing_);
    for (std::size_t other = index + 1; other < columns.size(); ++other) {
      const ColumnChains& b = columns[other];
      pairs_.scan(a, b, pair_cells(source, a.column, b.column), narrowing_);
    }
  }

  void add_two(const Histograms& kept, const ColumnChains& a,
               const ColumnChains& b) {
    pairs_.scan(a, b, kept.pair(a.column, b.column), narrowing_);
  }

  // Every rule that goes on with live[index] and then has later conditions.
  void descend(const Rows& rows, const std::vector<ConditionId>& live,
               const std::size_t index) {
    if (index + 1 == live.size()) return;
    runtime_->check();
    const Rows inside = table_->rows_meeting(Term{live[index]}, rows);
    std::vector<std::size_t> columns;
    for (std::size_t i = index + 1; i < live.size(); ++i) {
      const std::size_t column = table_->conditions[live[i]].column;
      if (columns.empty() || columns.back() != column)
        columns.push_back(column);
    }
    const RowBlock block(*table_, *scores_, inside.data(), inside.size(),
                         columns, 1, *runtime_);
    const HistogramSource source{nullptr, &block};
    narrowing_.prefix().push_back(live[index]);
    const std::vector<ConditionId> next =
        add_one(source, &live[index + 1], live.data() + live.size());
    if (narrowing_.terms_left() == 2) {
      const std::vector<ColumnChains> chains = chain_conditions(*table_, next);
      for (std::size_t a = 0; a < chains.size(); ++a)
        add_two(source, chains, a);
    } else {
      for (std::size_t i = 0; i < next.size(); ++i) descend(inside, next, i);
    }
    narrowing_.prefix().pop_back();
  }

 private:
  void load_column(const HistogramSource& source, const std::size_t column) {
    const std::size_t slots = table_->slots(column);
    if (source.kept != nullptr) {
      sums_.load(source.kept->single(column), slots);
      return;
    }
    cells_.assign(slots * scores_->width(), 0);
    source.block->add_to(column, cells_.data());
    sums_.load(cells_.data(), slots);
  }

  const Units* pair_cells(const HistogramSource& source, const std::size_t a,
                          const std::size_t b) {
    if (source.block == nullptr) return source.kept->pair(a, b);
    runtime_->check();
    cells_.assign(table_->slots(a) * table_->slots(b) * scores_->width(), 0);
    source.block->add_to(a, b, cells_.data());
    return cells_.data();
  }

  const BinnedTable* table_;
  const Scores* scores_;
  Runtime* runtime_;
  Narrowing narrowing_;
  ColumnSums sums_;
  PairScan pairs_;
  std::vector<Units> cells_;
};

class HistogramSearch final : public Search {
 public:
  HistogramSearch(const BinnedTable& table, const Scores& scores,
                  Runtime& runtime)
      : table_(&table),
        scores_(&scores),
        runtime_(&runtime),
        all_(table.conditions.size()) {
    std::iota(all_.begin(), all_.end(), ConditionId{0});
  }

  void run(const Rows& rows, BestRule& best) override {
    if (all_.empty()) return;
    const std::size_t max_terms = best.objective().max_terms;
    if (!kept_) {
      kept_.emplace(
          *table_, *scores_,
          max_terms > 1 && Histograms::pairs_fit(*table_, scores_->width()));
      kept_->add(rows, 1, *runtime_);
    }
    HistogramWalker first(*table_, *scores_, *runtime_, best);
    const std::vector<ConditionId> live = first.add_one(
        {&*kept_, nullptr}, all_.data(), all_.data() + all_.size());
    best.merge(first.best());
    if (live.empty()) return;
    // The best pair comes first even for longer rules: it tightens the bounds.
    run_pairs(rows, live, *kept_, best);
    if (max_terms == 2) return;
    share_out(live.size(), kMuchWork, best,
              [&](HistogramWalker& walker, const std::size_t index) {
                walker.descend(rows, live, index);
              });
  }

  void forget(const Rows& removed) override {
    if (kept_) kept_->add(removed, -1, *runtime_);
  }

 private:
  static constexpr double kMuchWork = 1e9;
  static constexpr std::size_t kWinnersKept = 4;

  template <typename Task>
  void share_out(const std::size_t count, const double work, BestRule& best,
                 const Task& task) {
    std::vector<HistogramWalker> walkers(
        runtime_->threads(),
        HistogramWalker(*table_, *scores_, *runtime_, best));
    runtime_->parallel_for(
        count, work, [&](const std::size_t index, const std::size_t worker) {
          task(walkers[worker], index);
        });
    for (HistogramWalker& walker : walkers) best.merge(walker.best());
  }

  void run_pairs(const Rows& rows, const std::vector<ConditionId>& live,
                 const Histograms& kept, BestRule& best) {
    const std::vector<ColumnChains> chains = chain_conditions(*table_, live);
    std::optional<RowBlock> block;
    if (kept.has_pairs()) {
      try_past_winners(chains, kept, best);
    } else {
      std::vector<std::size_t> columns(chains.size());
      std::transform(chains.begin(), chains.end(), columns.begin(),
                     [](const ColumnChains& one) { return one.column; });
      block.emplace(*table_, *scores_, rows.data(), rows.size(), columns, 1,
                    *runtime_);
    }
    const HistogramSource source{&kept, block ? &*block : nullptr};
    share_out(chains.size(),
              block ? kMuchWork : Histograms::pair_slots(*table_), best,
              [&](HistogramWalker& walker, const std::size_t index) {
                walker.add_two(source, chains, index);
              });
    const std::optional<ScoredRule>& winner = best.best();
    if (winner && winner->rule.terms.size() == 2) {
      winners_.emplace_front(table_->column_of(winner->rule.terms[0]),
                             table_->column_of(winner->rule.terms[1]));
      winners_.resize(std::min(winners_.size(), kWinnersKept));
    }
  }

  // Columns that won lately tend to do well again, which tightens the bounds
  // for all threads from the start.
  void try_past_winners(const std::vector<ColumnChains>& chains,
                        const Histograms& kept, BestRule& best) {
    HistogramWalker walker(*table_, *scores_, *runtime_, best);
    const auto find = [&](const std::size_t column) {
      return std::find_if(
          chains.begin(), chains.end(),
          [column](const ColumnChains& one) { return one.column == column; });
    };
    for (const std::pair<std::size_t, std::size_t>& columns : winners_) {
      const auto a = find(columns.first);
      const auto b = find(columns.second);
      if (a < b && b != chains.end()) walker.add_two(kept, *a, *b);
    }
    best.merge(walker.best());
  }

  const BinnedTable* table_;
  const Scores* scores_;
  Runtime* runtime_;
  std::vector<ConditionId> all_;
  std::optional<Histograms> kept_;
  std::deque<std::pair<std::size_t, std::size_t>> winners_;
};

}  // namespace

std::unique_ptr<Search> histogram_search(const BinnedTable& table,
                                         const Scores& scores,
                                         Runtime& runtime) {
  return std::make_unique<HistogramSearch>(table, scores, runtime);
}

}  // namespace partialrules
