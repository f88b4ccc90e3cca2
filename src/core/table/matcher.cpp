#include "core/table/matcher.h"

#include <algorithm>
#include <cmath>

namespace partialrules {

MatchBlock::MatchBlock(const MatchPlan& plan, const Kernels& kernels)
    : plan_(&plan),
      kernels_(&kernels),
      bits_(plan.tests.size()),
      buffer_(std::min(kRows, plan.rows)) {}

void MatchBlock::move_to(const std::size_t first_row) {
  first_row_ = first_row;
  rows_ = std::min(kRows, plan_->rows - first_row);
  known_.assign(bits_.size(), false);
}

MatchBlock::Bits MatchBlock::mark_among(const double* const values,
                                        const std::vector<double>& set) const {
  Bits bits{};
  // A vector pass for each value beats a search for each row while few.
  if (set.size() <= 24) {
    Bits equal{};
    for (const double value : set) {
      kernels_->mark_between(values, rows_, value, value, equal.data());
      for (std::size_t w = 0; w < bits.size(); ++w) bits[w] |= equal[w];
    }
    return bits;
  }
  for (std::size_t i = 0; i < rows_; ++i) {
    const auto found = std::lower_bound(set.begin(), set.end(), values[i]);
    if (found != set.end() && *found == values[i]) set_bit(bits.data(), i);
  }
  return bits;
}

MatchBlock::Bits MatchBlock::evaluate(const ValueTest& test) {
  const double* const values =
      plan_->columns[test.column].read(first_row_, rows_, buffer_.data());
  if (test.kind == ValueTest::Kind::kAmong) {
    return mark_among(values, test.values);
  }
  // The other kinds keep the default range, which holds every present value.
  Bits bits{};
  kernels_->mark_between(values, rows_, test.low, test.high, bits.data());
  if (test.kind == ValueTest::Kind::kBetween) return bits;
  Bits flipped{};
  if (test.kind == ValueTest::Kind::kMissing) {
    fill_bits(flipped.data(), rows_);
  } else {
    flipped = mark_among(values, test.values);
  }
  for (std::size_t w = 0; w < bits.size(); ++w) bits[w] ^= flipped[w];
  return bits;
}

const MatchBlock::Bits& MatchBlock::test_bits(const std::size_t test) {
  if (!known_[test]) {
    bits_[test] = evaluate(plan_->tests[test]);
    known_[test] = true;
  }
  return bits_[test];
}

MatchBlock::Bits MatchBlock::rule_bits(const std::size_t rule) {
  Bits bits{};
  fill_bits(bits.data(), rows_);
  for (std::size_t m = plan_->starts[rule]; m < plan_->starts[rule + 1]; ++m) {
    const Bits& met = test_bits(plan_->members[m]);
    for (std::size_t w = 0; w < bits.size(); ++w) bits[w] &= met[w];
  }
  return bits;
}

void for_each_block(
    const MatchPlan& plan, Runtime& runtime,
    const std::function<void(MatchBlock& block, std::size_t worker)>& visit) {
  const std::size_t count =
      (plan.rows + MatchBlock::kRows - 1) / MatchBlock::kRows;
  std::vector<MatchBlock> blocks(std::min(runtime.threads(), count),
                                 MatchBlock(plan, runtime.kernels()));
  const double work = static_cast<double>(plan.rows * plan.members.size()) / 4;
  runtime.deal_tasks(count, work,
                     [&](const std::size_t index, const std::size_t worker) {
                       blocks[worker].move_to(index * MatchBlock::kRows);
                       visit(blocks[worker], worker);
                     });
}

void match_first(const MatchPlan& plan, Runtime& runtime, const int none,
                 int* const first) {
  for_each_block(plan, runtime, [&](MatchBlock& block, std::size_t) {
    int* const out = first + block.first_row();
    std::fill_n(out, block.rows(), none);
    MatchBlock::Bits open{};
    fill_bits(open.data(), block.rows());
    Word any_open = 1;
    for (std::size_t rule = 0; rule < plan.rules() && any_open != 0; ++rule) {
      MatchBlock::Bits taken = block.rule_bits(rule);
      any_open = 0;
      for (std::size_t w = 0; w < open.size(); ++w) {
        taken[w] &= open[w];
        open[w] ^= taken[w];
        any_open |= open[w];
      }
      for_each_bit(taken.data(), block.words(), [&](const std::size_t i) {
        out[i] = static_cast<int>(rule) + 1;
      });
    }
  });
}

void match_all(const MatchPlan& plan, Runtime& runtime, int* const met) {
  for_each_block(plan, runtime, [&](MatchBlock& block, std::size_t) {
    for (std::size_t rule = 0; rule < plan.rules(); ++rule) {
      if (rule % 1024 == 0) runtime.check();
      const MatchBlock::Bits bits = block.rule_bits(rule);
      int* const out = met + rule * plan.rows + block.first_row();
      for (std::size_t i = 0; i < block.rows(); ++i) {
        out[i] = static_cast<int>(test_bit(bits.data(), i));
      }
    }
  });
}

}  // namespace partialrules
