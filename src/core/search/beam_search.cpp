#include "core/search/beam_search.h"

#include <cmath>
#include <limits>
#include <numeric>

namespace partialrules {
namespace {

// The lanes of the beam's sums. A row's gain goes to kWon if it is positive,
// and so kWon bounds the gain of any narrower rule.
constexpr int kWeight = 0;
constexpr int kCost = 1;
constexpr int kWon = 2;

std::int64_t gain_of(const Lanes sums) {
  return std::int64_t{sums[kWeight]} - 2 * std::int64_t{sums[kCost]};
}

bool same_sums(const Lanes a, const Lanes b) {
  return a[kWeight] == b[kWeight] && a[kCost] == b[kCost] && a[kWon] == b[kWon];
}

std::vector<Term> with_term(std::vector<Term> terms, Term term) {
  terms.push_back(std::move(term));
  return terms;
}

bool worth_narrowing(const Lanes sums, const std::size_t size,
                     const BestRule& best) {
  if (best.objective().kind == Objective::Kind::kRatio) {
    return best.worth_narrowing(sums[kWeight], sums[kCost], size);
  }
  return sums[kWeight] >= best.objective().min_weight &&
         sums[kWon] >= best.gain_needed(size + 1);
}

double beam_priority(const Lanes sums, const Objective& objective,
                     const double loss_discount, const double row_weight) {
  if (objective.kind == Objective::Kind::kRatio) {
    // Purity counts, and so does room to narrow within the minimum support.
    const double weight = sums[kWeight];
    return weight * std::sqrt(weight) / (sums[kCost] + row_weight);
  }
  const double lost = static_cast<double>(sums[kWon] - gain_of(sums));
  return sums[kWon] - loss_discount * lost;
}

}  // namespace

BeamSearch::BeamSearch(const BinnedTable& table, const SlotTable& slots,
                       const Allowed& allowed, const BeamSettings& settings,
                       Runtime& runtime)
    : table_(&table),
      slots_(&slots),
      allowed_(&allowed),
      settings_(settings),
      runtime_(&runtime),
      histograms_(slots, runtime.kernels()) {}

void BeamSearch::run(const Scores& scores, const Rows& rows,
                     const std::size_t label, const Rule* const start,
                     BestRule& best) {
  const Objective& objective = best.objective();
  // Rows that gain nothing either way matter only to a minimum support.
  const bool needs_all =
      objective.kind == Objective::Kind::kRatio || objective.min_weight > 1;
  label_ = label;
  rows_.assign(words_for(table_->rows()), 0);
  std::vector<Lanes>& row_sums = histograms_.next_sums();
  bool any = false;
  Lanes total{};
  for (const Row row : rows) {
    const Units* const tally = scores.of(row);
    const Units gain = tally[0] - tally[1 + label] - tally[1 + label];
    row_sums[row] = Lanes{tally[0], tally[1 + label], std::max(gain, 0), 0};
    total += row_sums[row];
    const bool matters = needs_all || gain != 0;
    rows_[row / kWordBits] |= static_cast<Word>(matters) << (row % kWordBits);
    any |= matters;
  }
  work_ += 2 * static_cast<double>(rows.size());
  if (!any) return;
  if (objective.kind == Objective::Kind::kGain &&
      !worth_narrowing(total, 0, best)) {
    return;
  }
  histograms_.start(rows_, label);
  row_weight_ = total[kWeight] / static_cast<double>(rows.size());
  if (start != nullptr) trade_terms(start->terms, best);
  const auto winner = [&] {
    return best.best() ? best.best()->rule.terms : std::vector<Term>();
  };
  const std::vector<Term> before = winner();
  grow(best);
  if (winner() != before) trade_terms(winner(), best);
}

void BeamSearch::grow(BestRule& best) {
  std::vector<Node> nodes{{{}, rows_}};
  for (std::size_t size = 1; !nodes.empty(); ++size) {
    std::vector<Step> steps;
    const bool longer = size < best.objective().max_terms;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      expand(nodes[index], index, best, longer ? &steps : nullptr);
    }
    std::stable_sort(
        steps.begin(), steps.end(),
        [](const Step& a, const Step& b) { return a.priority > b.priority; });
    std::vector<Node> next;
    std::vector<Lanes> taken;
    for (const Step& step : steps) {
      if (next.size() == settings_.width) break;
      // Equal sums almost always mean the same rows, reached another way.
      const auto same = [&](const Lanes sums) {
        return same_sums(sums, step.sums);
      };
      if (std::any_of(taken.begin(), taken.end(), same) ||
          !worth_narrowing(step.sums, size, best)) {
        continue;
      }
      const Node& parent = nodes[step.parent];
      taken.push_back(step.sums);
      next.push_back({with_term(parent.terms, step.term),
                      narrowed({step.term}, parent.rows)});
    }
    nodes = std::move(next);
  }
}

void BeamSearch::trade_terms(std::vector<Term> terms, BestRule& best) {
  for (int round = 0; round < settings_.trade_rounds && terms.size() > 1;
       ++round) {
    for (std::size_t left_out = 0; left_out < terms.size(); ++left_out) {
      Node node{terms, {}};
      node.terms.erase(node.terms.begin() +
                       static_cast<std::ptrdiff_t>(left_out));
      node.rows = narrowed(node.terms, rows_);
      expand(node, 0, best, nullptr);
    }
    if (!best.best() || best.best()->rule.label != label_ ||
        best.best()->rule.terms == terms) {
      return;
    }
    terms = best.best()->rule.terms;
  }
}

RowBits BeamSearch::narrowed(const std::vector<Term>& terms,
                             const RowBits& rows) const {
  return table_->bits_meeting(terms, rows, runtime_->kernels());
}

void BeamSearch::expand(const Node& node, const std::size_t index,
                        BestRule& best, std::vector<Step>* const steps) {
  runtime_->check();
  const RowHistogram& histogram = histograms_.of(node.rows);
  work_ += static_cast<double>(histogram.updates +
                               8 * (histogram.count + histogram.cells.size()));
  const Lanes total = histogram.total;
  const Objective& objective = best.objective();
  const std::size_t size = node.terms.size() + 1;
  if (size > 1) best.offer({node.terms, label_}, total[kWeight], total[kCost]);
  // Each term still to come is expected to remove most of the losing rows.
  const double loss_discount = std::pow(
      settings_.loss_discount, static_cast<double>(objective.max_terms - size));
  Rule longer{with_term(node.terms, {}), label_};
  Term single(1);
  const Condition* const conditions = table_->conditions.data();
  const bool by_gain = objective.kind == Objective::Kind::kGain;
  std::array<Lanes, 257> below;  // NOLINT(*-member-init): filled before use.
  for (std::size_t column = 0; column < table_->columns(); ++column) {
    const Lanes* const cells = &histogram.cells[slots_->first_slot[column]];
    const std::size_t slots = table_->slots(column);
    below[0] = Lanes{};
    std::partial_sum(cells, cells + slots, below.begin() + 1);
    // One step from each side of a column keeps the beam varied.
    std::array<Step, 2> sides{};
    const auto consider = [&](const Lanes sums, Step& side, const Term& term) {
      if (best.competes(sums[kWeight], sums[kCost], size)) {
        longer.terms.back() = term;
        best.offer(longer, sums[kWeight], sums[kCost]);
      }
      if (steps == nullptr || sums[kWeight] == total[kWeight] ||
          !worth_narrowing(sums, size, best)) {
        return;
      }
      const double value =
          beam_priority(sums, objective, loss_discount, row_weight_);
      if (side.term.empty() || value > side.priority) {
        side.term = term;
        side.priority = value;
        side.sums = sums;
      }
    };
    // Most conditions fail this quick test, which `consider` would only repeat.
    const std::int64_t needed = by_gain
                                    ? best.gain_needed(size)
                                    : std::numeric_limits<std::int64_t>::min();
    const std::size_t end = slots_->first_condition[column + 1];
    for (std::size_t id = slots_->first_condition[column]; id < end; ++id) {
      const Condition& condition = conditions[id];
      const Lanes inside = below[condition.high + 1] - below[condition.low];
      const Lanes sums = condition.negated ? below[slots - 1] - inside : inside;
      const std::int64_t most = steps == nullptr ? gain_of(sums) : sums[kWon];
      if (most < needed || !allowed_->has(id, label_)) continue;
      single.front() = static_cast<ConditionId>(id);
      consider(sums, sides[static_cast<std::size_t>(condition.low == 0)],
               single);
    }
    if (settings_.longest_set > 1) {
      for (const auto& set :
           category_sets(column, cells, objective.term_charge / 4)) {
        consider(set.second, sides[0], set.first);
      }
    }
    for (Step& side : sides) {
      side.parent = index;
      if (steps != nullptr && !side.term.empty()) {
        steps->push_back(std::move(side));
      }
    }
  }
}

// The categories that gain more than naming them costs, and all but those that
// lose more than that.
std::vector<std::pair<Term, Lanes>> BeamSearch::category_sets(
    const std::size_t column, const Lanes* const cells,
    const std::int64_t charge) const {
  std::vector<std::pair<Term, Lanes>> sets;
  const ColumnBins& bins = table_->bins[column];
  if (bins.level_codes.empty() || bins.count < 4) return sets;
  for (const bool negated : {false, true}) {
    std::vector<std::pair<std::int64_t, ConditionId>> ranked;
    for (std::size_t id = slots_->first_condition[column];
         id < slots_->first_condition[column + 1]; ++id) {
      const Condition& level = table_->conditions[id];
      const std::int64_t gain = gain_of(cells[level.low]) * (negated ? -1 : 1);
      if (level.negated == negated && level.low == level.high &&
          level.low < bins.count && gain > charge) {
        ranked.emplace_back(-gain, id);
      }
    }
    if (ranked.size() < 2) continue;
    std::sort(ranked.begin(), ranked.end());
    ranked.resize(std::min(ranked.size(), settings_.longest_set));
    Term term;
    Lanes sums{};
    for (const auto& level : ranked) {
      term.push_back(level.second);
      sums += cells[table_->conditions[level.second].low];
    }
    std::sort(term.begin(), term.end());
    if (negated) {
      sums = std::accumulate(cells, cells + bins.count, Lanes{}) - sums;
    }
    sets.emplace_back(std::move(term), sums);
  }
  return sets;
}

}  // namespace partialrules
