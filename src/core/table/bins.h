// Cuts a numeric column into ranges of about equal size, in linear time. The
// cuts do not depend on the order of the rows.
#ifndef PARTIALRULES_CORE_TABLE_BINS_H_
#define PARTIALRULES_CORE_TABLE_BINS_H_

#include <vector>

#include "core/table/column_view.h"

namespace partialrules {

// Any cut in [low, high) will do, and `aim` is the ideal one. Both ends are
// values of the column. Windows are sorted and do not overlap.
struct CutWindow {
  double low;
  double high;
  double aim;
  bool quantile;  // Otherwise it sets one value apart from the next.
};

struct ColumnCuts {
  std::vector<CutWindow> windows;
  bool has_missing = false;
  bool zero_one = false;  // The values present are exactly 0 and 1.
};

// With at most `bins` distinct values, every gap gets a window. Otherwise a
// special code, such as -9999, gets a bin of its own, a heavily tied value
// takes one bin and leaves the rest to the others, and a window reaches a
// quarter of a bin either side of its quantile. `wide` windows reach half a
// bin, so that they meet and no round number falls between two. They also set
// apart less obvious codes, which the published algorithms leave alone.
ColumnCuts find_cuts(const ColumnView& column, std::size_t rows,
                     std::size_t bins, bool wide);

}  // namespace partialrules

#endif
