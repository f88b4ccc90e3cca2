// Which conditions the rules of each class may use.
#ifndef PARTIALRULES_CORE_SEARCH_ALLOWED_H_
#define PARTIALRULES_CORE_SEARCH_ALLOWED_H_

#include <vector>

#include "core/table/binned_table.h"

namespace partialrules {

struct Allowed {
  // By condition, then by class. If empty, nothing is barred.
  Matrix<std::uint8_t> barred;

  bool everything() const { return barred.is_empty(); }

  bool has(const std::size_t id, const std::size_t label) const {
    return everything() || barred.at(static_cast<arma::uword>(id),
                                     static_cast<arma::uword>(label)) == 0;
  }

  std::vector<ConditionId> conditions(const BinnedTable& table,
                                      const std::size_t label) const {
    std::vector<ConditionId> ids;
    for (const ConditionId id : table.all_conditions()) {
      if (has(id, label)) ids.push_back(id);
    }
    return ids;
  }
};

}  // namespace partialrules

#endif
