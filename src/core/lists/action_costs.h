// What each action costs on each row, at any price of deferring. The actions
// are the classes that a rule may give, and last the black box's own decision.
#ifndef PARTIALRULES_CORE_LISTS_ACTION_COSTS_H_
#define PARTIALRULES_CORE_LISTS_ACTION_COSTS_H_

#include <algorithm>

#include "core/lists/encoded_table.h"

namespace partialrules {

// By distinct row. Costs and price are scaled so that none is above 1.
struct PricedCosts {
  Scores costs;
  double price;
};

// Views of the host's vectors, each with a value for every row.
struct ActionCosts {
  std::size_t actions = 0;
  // A column for each action.
  const double* regret = nullptr;
  // The action that gives the black box's class by a rule, or -1.
  const int* agreeing = nullptr;
  // What any other action forgoes, as a multiple of the price.
  const double* bonus = nullptr;
  // What a rule of another class costs beside those two.
  const double* overruling = nullptr;
  // Their total must be below 2^29, which leaves room to shift the costs.
  const Units* weights = nullptr;

  PricedCosts at(const double price, const EncodedTable& table) const {
    const std::size_t rows = table.all_rows();
    const auto cost = [&](const std::size_t row, const std::size_t action) {
      const double own = regret[action * rows + row];
      if (static_cast<int>(action) == agreeing[row]) return own;
      const double forgone = price * bonus[row];
      return own + (action + 1 < actions ? forgone + overruling[row] : forgone);
    };
    double scale = std::max(1.0, price);
    for (std::size_t action = 0; action < actions; ++action) {
      for (std::size_t row = 0; row < rows; ++row) {
        scale = std::max(scale, cost(row, action));
      }
    }
    Scores costs(table.distinct().rows(), actions);
    for (std::size_t row = 0; row < rows; ++row) {
      Units* const tally = costs.of(table.distinct_row(row));
      tally[0] += weights[row];
      for (std::size_t action = 0; action < actions; ++action) {
        tally[1 + action] += in_units(cost(row, action) / scale, weights[row]);
      }
    }
    return {std::move(costs), price / scale};
  }
};

}  // namespace partialrules

#endif
