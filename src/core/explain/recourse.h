// The least change by which a rule gives a row the wanted class. A change costs
// a sum over columns, so a region's nearest point is found column by column.
// Regions are split only where an earlier rule holds that point.
#ifndef PARTIALRULES_CORE_EXPLAIN_RECOURSE_H_
#define PARTIALRULES_CORE_EXPLAIN_RECOURSE_H_

#include "core/explain/cell_list.h"

namespace partialrules {

// How a column may change. A row enters a cell at one of two values, and pays
// the difference in percentile rank, or 1 if it has no rank.
struct Moves {
  // Each row's rank, or NaN.
  const double* row_ranks = nullptr;
  // Must a row without one keep its value?
  bool needs_rank = false;
  // By cell, the rank of the value for a row that comes from an earlier cell,
  // and from a later one. NaN if it may not.
  std::vector<double> from_below;
  std::vector<double> from_above;
};

struct RecourseSettings {
  std::vector<Moves> columns;
  int outcome = 0;
  std::size_t most_changes = 0;
};

// Writes each row's distance, or NaN if there is no way. `steps` is a
// column-major matrix of zeros, of rows by columns. It gets each changed
// column's new cell, counted from 1, and negative if that is an earlier cell.
void find_recourse(const CellList& list, const RecourseSettings& settings,
                   Runtime& runtime, double* distances, int* steps);

}  // namespace partialrules

#endif
