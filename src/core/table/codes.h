// A column's values as the numbers of their bins.
#ifndef PARTIALRULES_CORE_TABLE_CODES_H_
#define PARTIALRULES_CORE_TABLE_CODES_H_

#include <cstdint>
#include <vector>

#include "core/table/column_view.h"

namespace partialrules {

using Code = std::uint8_t;

// Codes 0 to count - 1 are values, and `count` is missing. A value's code is
// the number of `cuts` below it, or for a category its entry in `level_codes`.
struct ColumnBins {
  std::size_t count = 0;
  std::vector<double> cuts;
  std::vector<Code> level_codes;
};

void encode_column(const ColumnView& column, const ColumnBins& bins,
                   std::size_t rows, Code* codes);

}  // namespace partialrules

#endif
