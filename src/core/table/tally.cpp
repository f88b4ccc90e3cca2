#include "core/table/tally.h"

#include <algorithm>

namespace partialrules {
namespace {

constexpr std::size_t kTalliesPerCheck = 256;

struct LabelInBlock {
  std::size_t label;
  MatchBlock::Bits rows;
};

// Only the labels that occur, so that unused levels cost nothing.
std::vector<LabelInBlock> labels_in_block(const MatchBlock& block,
                                          const RowLabels& labels) {
  std::vector<LabelInBlock> found;
  std::vector<std::size_t> place(labels.count, labels.count);
  for (std::size_t i = 0; i < block.rows(); ++i) {
    const int code = labels.codes[block.first_row() + i];
    if (code < 1 || static_cast<std::size_t>(code) > labels.count) continue;
    const auto label = static_cast<std::size_t>(code - 1);
    if (place[label] == labels.count) {
      place[label] = found.size();
      found.push_back({label, {}});
    }
    set_bit(found[place[label]].rows.data(), i);
  }
  return found;
}

// Calls `visit(rule's rows, label's rows, cell of a rules-by-labels matrix)`.
template <typename Visit>
void for_each_rule_and_label(MatchBlock& block, const std::size_t rules,
                             const RowLabels& labels, Runtime& runtime,
                             const Visit& visit) {
  const std::vector<LabelInBlock> found = labels_in_block(block, labels);
  for (std::size_t rule = 0; rule < rules; ++rule) {
    if (rule % kTalliesPerCheck == 0) runtime.check();
    const MatchBlock::Bits met = block.rule_bits(rule);
    for (const LabelInBlock& one : found) {
      visit(met, one.rows, one.label * rules + rule);
    }
  }
}

}  // namespace

void tally_labels(const MatchPlan& plan, const RowLabels& labels,
                  Runtime& runtime, double* const counts) {
  const std::size_t cells = plan.rules() * labels.count;
  const auto count_both = runtime.kernels().count_both;
  std::vector<std::vector<std::uint64_t>> parts(runtime.threads());
  for_each_block(plan, runtime, [&](MatchBlock& block, std::size_t worker) {
    std::vector<std::uint64_t>& part = parts[worker];
    part.resize(cells);
    for_each_rule_and_label(
        block, plan.rules(), labels, runtime,
        [&](const MatchBlock::Bits& met, const MatchBlock::Bits& labelled,
            const std::size_t cell) {
          part[cell] += count_both(met.data(), labelled.data(), block.words());
        });
  });
  std::fill_n(counts, cells, 0.0);
  for (const std::vector<std::uint64_t>& part : parts) {
    for (std::size_t cell = 0; cell < part.size(); ++cell) {
      counts[cell] += static_cast<double>(part[cell]);
    }
  }
}

void average_scores(const MatchPlan& plan, const RowLabels& labels,
                    const double* const scores, Runtime& runtime,
                    const double none, double* const means) {
  for_each_block(plan, runtime, [&](MatchBlock& block, std::size_t) {
    std::vector<double> sums(block.rows());
    std::vector<double> rules_met(block.rows());
    for_each_rule_and_label(
        block, plan.rules(), labels, runtime,
        [&](MatchBlock::Bits met, const MatchBlock::Bits& labelled,
            const std::size_t cell) {
          for (std::size_t w = 0; w < met.size(); ++w) met[w] &= labelled[w];
          const double score = scores[cell];
          for_each_bit(met.data(), block.words(), [&](const std::size_t i) {
            sums[i] += score;
            rules_met[i] += 1;
          });
        });
    for (std::size_t i = 0; i < block.rows(); ++i) {
      means[block.first_row() + i] =
          rules_met[i] > 0 ? sums[i] / rules_met[i] : none;
    }
  });
}

}  // namespace partialrules
