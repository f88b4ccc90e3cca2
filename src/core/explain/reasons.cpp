#include "core/explain/reasons.h"

#include <map>
#include <numeric>
#include <tuple>

#include "core/explain/distinct_rows.h"

namespace partialrules {
namespace {

class ReasonSearch {
 public:
  ReasonSearch(const CellList& list, const ReasonSettings& settings,
               Runtime& runtime)
      : list_(&list),
        settings_(&settings),
        splitter_(list, runtime),
        cells_(list.columns.size()),
        order_(list.columns.size()),
        own_(list.everything) {}

  // Marks the columns of a minimal reason, and returns the deciding rule.
  std::size_t choose_columns(const std::size_t row, std::uint8_t* const fixed) {
    move_to(row);
    region_ = own_;
    free_columns(fixed);
    if (count_groups(fixed) > settings_->most_groups) {
      region_ = list_->everything;
      barred_.assign(cells_.size(), 0);
      if (fix_groups(settings_->most_groups)) {
        free_columns(fixed);
      }
    }
    return rule_;
  }

  // The result depends only on the row's rule and its `fixed` cells.
  std::vector<Finding> widen(const std::size_t row,
                             const std::uint8_t* const fixed) {
    move_to(row);
    region_ = list_->everything;
    for (const std::size_t j : order_) {
      if (fixed[j] != 0) list_->columns[j].copy(own_, region_);
    }
    std::vector<Finding> findings;
    for (const std::size_t j : order_) {
      if (fixed[j] != 0) findings.push_back(widen_column(j));
    }
    std::sort(findings.begin(), findings.end(),
              [this](const Finding& a, const Finding& b) {
                return rank_key(a.column, share_of(a)) <
                       rank_key(b.column, share_of(b));
              });
    return findings;
  }

 private:
  using RankKey = std::tuple<bool, double, std::size_t>;

  RankKey rank_key(const std::size_t column, const double share) const {
    return {in_rule_[column] == 0, share, column};
  }

  double share_of(const Finding& finding) const {
    double share = 0;
    for (const std::size_t cell : finding.cells) {
      share += settings_->columns[finding.column].shares[cell];
    }
    return share;
  }

  void move_to(const std::size_t row) {
    splitter_.start_row();
    for (std::size_t j = 0; j < cells_.size(); ++j) {
      cells_[j] = list_->columns[j].cell_of(row);
      list_->columns[j].keep_only(cells_[j], own_);
    }
    rule_ = 0;
    while (!list_->rules[rule_].touches(own_)) ++rule_;
    in_rule_.assign(cells_.size(), 0);
    for (const CellCondition& condition : list_->rules[rule_].conditions) {
      in_rule_[condition.column] = 1;
    }
    const auto key = [this](const std::size_t j) {
      return rank_key(j, settings_->columns[j].shares[cells_[j]]);
    };
    std::iota(order_.begin(), order_.end(), 0);
    std::sort(order_.begin(), order_.end(),
              [&](const std::size_t a, const std::size_t b) {
                return key(a) < key(b);
              });
  }

  // Does every row of `region_` have the row's outcome? If not, `witness_` is a
  // part of it in which none has.
  bool forces() {
    splitter_.count_steps(list_->rules.size());
    agreeing_.clear();
    for (const CellRule& rule : list_->rules) {
      if (!rule.touches(region_)) continue;
      if (rule.outcome == list_->rules[rule_].outcome) {
        if (rule.open_conditions(region_) == 0) break;
        agreeing_.push_back(&rule);
        continue;
      }
      part_ = region_;
      rule.narrow(part_);
      if (escapes(part_, 0)) return false;
    }
    return true;
  }

  // Does some row of `part` meet none of the `agreeing_` rules? Splitting by
  // the rule with the fewest open conditions makes the fewest pieces.
  bool escapes(Region& part, const std::size_t depth) {
    splitter_.count_steps(agreeing_.size());
    const CellRule* tightest = nullptr;
    std::size_t fewest = cells_.size() + 1;
    for (const CellRule* const rule : agreeing_) {
      if (!rule->touches(part)) continue;
      const std::size_t open = rule->open_conditions(part);
      if (open == 0) return false;
      if (open < fewest) {
        tightest = rule;
        fewest = open;
      }
    }
    if (tightest == nullptr) {
      witness_ = part;
      return true;
    }
    return splitter_.any_piece(part, *tightest, depth, [&](Region& piece) {
      return escapes(piece, depth + 1);
    });
  }

  // Frees each column that the outcome can do without, least important first.
  void free_columns(std::uint8_t* const fixed) {
    for (auto j = order_.rbegin(); j != order_.rend(); ++j) {
      const CellColumn& column = list_->columns[*j];
      column.copy(list_->everything, region_);
      fixed[*j] = forces() ? 0 : 1;
      if (fixed[*j] != 0) column.copy(own_, region_);
    }
  }

  std::size_t count_groups(const std::uint8_t* const fixed) {
    barred_.assign(cells_.size(), 0);
    for (std::size_t j = 0; j < cells_.size(); ++j) {
      barred_[settings_->columns[j].group] |= fixed[j];
    }
    return static_cast<std::size_t>(
        std::count(barred_.begin(), barred_.end(), 1));
  }

  void copy_group(const std::size_t group, const Region& source) {
    for (std::size_t j = 0; j < cells_.size(); ++j) {
      if (settings_->columns[j].group == group) {
        list_->columns[j].copy(source, region_);
      }
    }
  }

  // Narrows `region_` until it forces the outcome, if fixing `most` more groups
  // can. Any reason must fix a column in which the witness leaves the row, so
  // only those are tried. One that failed is barred in its siblings' turns.
  bool fix_groups(const std::size_t most) {
    if (forces()) return true;
    if (most == 0) return false;
    std::vector<std::size_t> suspects;
    for (const std::size_t j : order_) {
      if (!test_bit(witness_.data(), list_->columns[j].bit(cells_[j]))) {
        suspects.push_back(settings_->columns[j].group);
      }
    }
    std::size_t tried = 0;
    for (const std::size_t group : suspects) {
      if (barred_[group] != 0) continue;
      copy_group(group, own_);
      if (fix_groups(most - 1)) return true;
      copy_group(group, list_->everything);
      barred_[group] = 1;
      suspects[tried++] = group;
    }
    for (std::size_t i = 0; i < tried; ++i) barred_[suspects[i]] = 0;
    return false;
  }

  Finding widen_column(const std::size_t j) {
    const CellColumn& column = list_->columns[j];
    const ReasonColumn& kind = settings_->columns[j];
    const std::size_t own = cells_[j];
    Finding finding{j, {own}};
    if (own >= kind.widening) return finding;
    // A union of cells forces the outcome if each does by itself.
    const auto goes_on = [&](const std::size_t cell) {
      column.keep_only(cell, region_);
      if (!forces()) return !kind.ranked;
      finding.cells.push_back(cell);
      return true;
    };
    for (std::size_t cell = own; cell > 0 && goes_on(cell - 1);) --cell;
    for (std::size_t cell = own + 1; cell < kind.widening && goes_on(cell);) {
      ++cell;
    }
    std::sort(finding.cells.begin(), finding.cells.end());
    column.keep_only(own, region_);
    for (const std::size_t cell : finding.cells) {
      set_bit(region_.data(), column.bit(cell));
    }
    return finding;
  }

  const CellList* list_;
  const ReasonSettings* settings_;
  Splitter splitter_;
  // The row: its cells, its rule, and its columns from the most important.
  std::vector<std::size_t> cells_;
  std::size_t rule_ = 0;
  std::vector<std::uint8_t> in_rule_;
  std::vector<std::size_t> order_;
  Region own_;
  // The search.
  Region region_;
  Region part_;
  Region witness_;
  std::vector<const CellRule*> agreeing_;
  std::vector<std::uint8_t> barred_;
};

using FindingNumbers =
    std::map<std::pair<std::size_t, std::vector<std::size_t>>, std::size_t>;

void add_reason(const std::vector<Finding>& findings, FindingNumbers& known,
                Reasons& result) {
  std::vector<std::size_t>& reason = result.reasons.emplace_back();
  for (const Finding& finding : findings) {
    const auto [place, added] =
        known.try_emplace({finding.column, finding.cells}, known.size());
    if (added) result.findings.push_back(finding);
    reason.push_back(place->second);
  }
}

}  // namespace

// Rows in the same cells share the choice of columns. Those that then have the
// same rule and the same cells in those columns share the rest.
Reasons find_reasons(const CellList& list, const ReasonSettings& settings,
                     Runtime& runtime) {
  const std::size_t width = list.columns.size();
  const auto make = [&] { return ReasonSearch(list, settings, runtime); };

  DistinctRows patterns(list.rows, runtime);
  for (const CellColumn& column : list.columns) {
    patterns.add_column(column.cells, [&](const std::size_t row) {
      return column.cell_of(row);
    });
  }
  const std::vector<std::size_t> rows = patterns.renumber();
  std::vector<std::size_t> rules(rows.size());
  std::vector<std::uint8_t> fixed(rows.size() * width);
  search_each(rows.size(), runtime, make,
              [&](ReasonSearch& search, const std::size_t i) {
                rules[i] =
                    search.choose_columns(rows[i], fixed.data() + i * width);
              });

  DistinctRows choices(rows.size(), runtime);
  choices.add_column(list.rules.size(),
                     [&](const std::size_t i) { return rules[i]; });
  for (std::size_t j = 0; j < width; ++j) {
    const CellColumn& column = list.columns[j];
    choices.add_column(column.cells + 1, [&](const std::size_t i) {
      return fixed[i * width + j] != 0 ? column.cell_of(rows[i]) : column.cells;
    });
  }
  const std::vector<std::size_t> chosen = choices.renumber();
  std::vector<std::vector<Finding>> widened(chosen.size());
  search_each(chosen.size(), runtime, make,
              [&](ReasonSearch& search, const std::size_t i) {
                widened[i] = search.widen(rows[chosen[i]],
                                          fixed.data() + chosen[i] * width);
              });

  Reasons result;
  FindingNumbers known;
  PacedCheck check(runtime);
  for (const std::vector<Finding>& findings : widened) {
    add_reason(findings, known, result);
    check.after(100 * findings.size());
  }
  result.reason_of_row.resize(list.rows);
  for (std::size_t row = 0; row < list.rows; ++row) {
    result.reason_of_row[row] = choices.number(patterns.number(row));
  }
  return result;
}

}  // namespace partialrules
