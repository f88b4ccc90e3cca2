// R's values as the core's types, for all bindings.
#ifndef PARTIALRULES_CONVERT_H_
#define PARTIALRULES_CONVERT_H_

#include "core/runtime/matrix.h"

#include "core/table/matcher.h"

namespace partialrules {

// From `engine_options()`.
Runtime as_runtime(const Rcpp::List& options);

// From a conformed table, which must outlive the views.
std::vector<ColumnView> as_columns(const Rcpp::List& table);

// From `match_plan()`, which must outlive the result.
MatchPlan as_match_plan(const Rcpp::List& plan);

// Places that count from 0, as R counts them.
template <typename Place>
Rcpp::IntegerVector from_one(const std::vector<Place>& places) {
  return {places.begin(), places.end(),
          [](const Place place) { return static_cast<int>(place) + 1; }};
}

double read_as_r_does(const char* text);

}  // namespace partialrules

#endif
