// Numbers the distinct rows of a table of small codes, given column by column.
#ifndef PARTIALRULES_CORE_EXPLAIN_DISTINCT_ROWS_H_
#define PARTIALRULES_CORE_EXPLAIN_DISTINCT_ROWS_H_

#include <algorithm>
#include <limits>
#include <unordered_map>
#include <vector>

#include "core/runtime/runtime.h"

namespace partialrules {

class DistinctRows {
 public:
  DistinctRows(const std::size_t rows, Runtime& runtime)
      : keys_(rows), runtime_(&runtime) {}

  // Each code(row) is below `codes`, and becomes a digit of the row's key.
  template <typename Code>
  void add_column(const std::size_t codes, const Code& code) {
    constexpr std::size_t kBlock = 16384;
    if (bound_ > std::numeric_limits<std::uint64_t>::max() / codes) renumber();
    bound_ *= codes;
    const std::size_t rows = keys_.size();
    runtime_->deal_tasks(
        (rows + kBlock - 1) / kBlock, 8 * static_cast<double>(rows),
        [&](const std::size_t block, std::size_t) {
          const std::size_t end = std::min(rows, (block + 1) * kBlock);
          for (std::size_t row = block * kBlock; row < end; ++row) {
            keys_[row] = keys_[row] * codes + code(row);
          }
        });
  }

  // Numbers the keys from 0, and returns the first row with each.
  std::vector<std::size_t> renumber() {
    std::unordered_map<std::uint64_t, std::size_t> numbers;
    std::vector<std::size_t> firsts;
    PacedCheck check(*runtime_);
    for (std::size_t row = 0; row < keys_.size(); ++row) {
      const auto [place, added] =
          numbers.try_emplace(keys_[row], firsts.size());
      if (added) firsts.push_back(row);
      keys_[row] = place->second;
      check.after(16);
    }
    bound_ = firsts.size();
    return firsts;
  }

  // Valid after renumber().
  std::size_t number(const std::size_t row) const {
    return static_cast<std::size_t>(keys_[row]);
  }

 private:
  std::vector<std::uint64_t> keys_;
  std::uint64_t bound_ = 1;
  Runtime* runtime_;
};

}  // namespace partialrules

#endif
