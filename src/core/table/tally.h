// Sums over the rows that meet each rule, and over the rules that each row
// meets, without a matrix of rows by rules. Every rule stands alone.
#ifndef PARTIALRULES_CORE_TABLE_TALLY_H_
#define PARTIALRULES_CORE_TABLE_TALLY_H_

#include "core/table/matcher.h"

namespace partialrules {

// One code from 1 to `count` for each row. Rows with any other are skipped.
struct RowLabels {
  const int* codes = nullptr;
  std::size_t count = 0;
};

// Writes a column-major matrix of rules by labels.
void tally_labels(const MatchPlan& plan, const RowLabels& labels,
                  Runtime& runtime, double* counts);

// Writes, for each row, the mean score of its label over the rules that it
// meets, or `none`. `scores` is a column-major matrix of rules by labels.
void average_scores(const MatchPlan& plan, const RowLabels& labels,
                    const double* scores, Runtime& runtime, double none,
                    double* means);

}  // namespace partialrules

#endif
