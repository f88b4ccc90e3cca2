// The least change by which a rule gives a row the wanted class. A change costs
// a sum over columns, so a region's nearest point is found column by column.
// Regions are split only where an earlier rule holds that point.
#ifndef PARTIALRULES_CORE_EXPLAIN_RECOURSE_H_
#define PARTIALRULES_CORE_EXPLAIN_RECOURSE_H_

#include "core/explain/cell_list.h"

namespace partialrules {

struct RecourseSettings {
  // For each column, a column-major matrix of rows by cells: what the row pays
  // to enter the cell, or NaN if it may not.
  std::vector<const double*> costs;
  int outcome = 0;
  std::size_t most_changes = 0;
};

// Writes whether each row has a way. `cells` is a column-major matrix of zeros,
// of rows by columns. It gets each changed column's new cell, counted from 1.
void find_recourse(const CellList& list, const RecourseSettings& settings,
                   Runtime& runtime, int* found, int* cells);

}  // namespace partialrules

#endif
