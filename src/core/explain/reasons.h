// Minimal sufficient reasons, or abductive explanations (Ignatiev and
// Marques-Silva, 2021): some of a row's columns, each with a set of cells, that
// force the row's outcome whatever the other columns hold.
#ifndef PARTIALRULES_CORE_EXPLAIN_REASONS_H_
#define PARTIALRULES_CORE_EXPLAIN_REASONS_H_

#include "core/explain/cell_list.h"

namespace partialrules {

struct ReasonColumn {
  // Columns of one group count as one reason.
  std::size_t group = 0;
  // The first `widening` cells may join in one reason: any of them, or only
  // neighbours if `ranked`. Each later cell stands alone.
  std::size_t widening = 0;
  bool ranked = false;
  std::vector<double> shares;  // Of the training rows, by cell.
};

struct ReasonSettings {
  std::vector<ReasonColumn> columns;
  // A reason has more groups than this only if no reason has so few.
  std::size_t most_groups = 0;
};

// A column's part in a reason.
struct Finding {
  std::size_t column = 0;
  std::vector<std::size_t> cells;
};

struct Reasons {
  std::vector<Finding> findings;  // Distinct.
  // Each reason's findings: those on the deciding rule's columns first, and
  // then the rarest first.
  std::vector<std::vector<std::size_t>> reasons;
  std::vector<std::size_t> reason_of_row;
};

Reasons find_reasons(const CellList& list, const ReasonSettings& settings,
                     Runtime& runtime);

}  // namespace partialrules

#endif
