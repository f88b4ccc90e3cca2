// Which rows of a table meet which rules. Works on raw values, not on bins, one
// block of rows at a time, and tests each condition at most once a block.
#ifndef PARTIALRULES_CORE_TABLE_MATCHER_H_
#define PARTIALRULES_CORE_TABLE_MATCHER_H_

#include <array>
#include <functional>
#include <vector>

#include "core/runtime/runtime.h"
#include "core/table/column_view.h"

namespace partialrules {

// A condition on raw values. Only kMissing is met by a missing value.
struct ValueTest {
  enum class Kind : std::uint8_t { kBetween, kAmong, kNotAmong, kMissing };

  std::size_t column = 0;
  Kind kind = Kind::kBetween;
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
  std::vector<double> values;  // Sorted.
};

// Rule r is the conjunction of tests[members[starts[r] .. starts[r + 1])].
struct MatchPlan {
  std::vector<ColumnView> columns;
  std::size_t rows = 0;
  std::vector<ValueTest> tests;
  std::vector<std::size_t> members;
  std::vector<std::size_t> starts{0};

  std::size_t rules() const { return starts.size() - 1; }
};

class MatchBlock {
 public:
  static constexpr std::size_t kRows = 2048;
  using Bits = std::array<Word, words_for(kRows)>;

  MatchBlock(const MatchPlan& plan, const Kernels& kernels);
  void move_to(std::size_t first_row);

  std::size_t first_row() const { return first_row_; }
  std::size_t rows() const { return rows_; }
  std::size_t words() const { return words_for(rows_); }

  // Bit i stands for row first_row() + i.
  const Bits& test_bits(std::size_t test);
  Bits rule_bits(std::size_t rule);

 private:
  Bits evaluate(const ValueTest& test);
  Bits mark_among(const double* values, const std::vector<double>& set) const;

  const MatchPlan* plan_;
  const Kernels* kernels_;
  std::size_t first_row_ = 0;
  std::size_t rows_ = 0;
  std::vector<Bits> bits_;
  std::vector<bool> known_;
  std::vector<double> buffer_;
};

// Visits every block once, in parallel.
void for_each_block(
    const MatchPlan& plan, Runtime& runtime,
    const std::function<void(MatchBlock& block, std::size_t worker)>& visit);

// Writes each row's first rule, counted from 1, or `none`.
void match_first(const MatchPlan& plan, Runtime& runtime, int none, int* first);

// Writes a column-major matrix of rows by rules.
void match_all(const MatchPlan& plan, Runtime& runtime, int* met);

}  // namespace partialrules

#endif
