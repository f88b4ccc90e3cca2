#include "convert.h"
#include "shortage.h"

#include <algorithm>
#include <cmath>

#include "core/table/bins.h"
#include "core/table/decimal.h"
#include "core/table/row_hash.h"

namespace pr = partialrules;

constexpr pr::MemoryAdvice kColumnAdvice{
    "read the columns", "Use fewer rows, columns or {.arg threads}."};

// [[Rcpp::export(rng = false)]]
std::vector<std::string> format_number_cpp(
    const Rcpp::NumericVector& values) try {
  std::vector<std::string> texts;
  for (const double value : values) {
    texts.push_back(pr::format_decimal(value, pr::read_as_r_does));
    if (texts.size() % 16384 == 0) Rcpp::checkUserInterrupt();
  }
  return texts;
} catch (const std::exception&) {
  pr::rethrow_with_advice(kColumnAdvice);
}

// [[Rcpp::export(rng = false)]]
double shortest_decimal_cpp(const double low, const double high) {
  return pr::shortest_decimal(low, high, low / 2 + high / 2,
                              pr::read_as_r_does);
}

// Which columns are numbers with no attributes, and so mean what they hold?
// [[Rcpp::export(rng = false)]]
Rcpp::LogicalVector are_bare_numbers_cpp(const Rcpp::List& table) {
  return Rcpp::LogicalVector::import_transform(
      table.begin(), table.end(), [](SEXP column) {
        return (TYPEOF(column) == REALSXP || TYPEOF(column) == INTSXP) &&
               Rcpp::RObject(column).attributeNames().empty();
      });
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector hash_rows_cpp(const Rcpp::List& table,
                                  const Rcpp::List& options) try {
  pr::Runtime runtime = pr::as_runtime(options);
  Rcpp::NumericVector hashes = Rcpp::no_init(Rf_xlength(table.at(0)));
  pr::hash_rows(pr::as_columns(table), static_cast<std::size_t>(hashes.size()),
                runtime, hashes.begin());
  return hashes;
} catch (const std::exception&) {
  pr::rethrow_with_advice(kColumnAdvice);
}

namespace {

// Of a vector, or of all the vectors in a nested list.
R_xlen_t count_values(SEXP values) {
  if (TYPEOF(values) != VECSXP) return Rf_xlength(values);
  R_xlen_t count = 0;
  for (SEXP part : Rcpp::List(values)) count += count_values(part);
  return count;
}

// Returns the end of the copy.
double* copy_values(SEXP values, double* to) {
  if (TYPEOF(values) == VECSXP) {
    for (SEXP part : Rcpp::List(values)) to = copy_values(part, to);
  } else if (TYPEOF(values) == INTSXP || TYPEOF(values) == LGLSXP) {
    const int* const from = INTEGER(values);
    to = std::transform(from, from + Rf_xlength(values), to,
                        [na = NA_INTEGER, gap = NA_REAL](const int value) {
                          return value == na ? gap : value;
                        });
  } else if (Rf_isNull(values) == FALSE) {
    const Rcpp::NumericVector from(values);
    to = std::copy(from.begin(), from.end(), to);
  }
  return to;
}

// How many of the ascending `cuts` are at most `value`. Unlike the standard
// search, this has no branch for shuffled values to mislead.
double rank_among(const double value, const double* const cuts,
                  std::size_t size) {
  if (std::isnan(value)) return NA_REAL;
  if (size == 0) return 0;
  std::size_t low = 0;
  for (; size > 1; size -= size / 2) {
    low += cuts[low + size / 2] <= value ? size / 2 : 0;
  }
  return static_cast<double>(low + (cuts[low] <= value ? 1 : 0));
}

}  // namespace

// All of `values` in one vector. Those that have `cuts` become ranks.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector bind_numbers_cpp(const Rcpp::List& values,
                                     const Rcpp::List& cuts) try {
  Rcpp::NumericVector numbers = Rcpp::no_init(count_values(values));
  double* end = numbers.begin();
  for (R_xlen_t j = 0; j < values.size(); ++j) {
    double* const start = end;
    end = copy_values(values[j], start);
    if (j >= cuts.size() || Rf_isNull(cuts[j]) == TRUE) continue;
    const auto own = Rcpp::as<std::vector<double>>(cuts[j]);
    std::transform(start, end, start, [&own](const double value) {
      return rank_among(value, own.data(), own.size());
    });
  }
  return numbers;
} catch (const std::exception&) {
  pr::rethrow_with_advice(kColumnAdvice);
}

namespace {

std::vector<double> shortest_cuts(const std::vector<pr::CutWindow>& windows,
                                  const bool is_time) {
  const auto pick = is_time ? pr::roundest_time : pr::shortest_decimal;
  std::vector<double> cuts;
  cuts.reserve(windows.size());
  for (const pr::CutWindow& window : windows) {
    cuts.push_back(
        pick(window.low, window.high, window.aim, pr::read_as_r_does));
  }
  return cuts;
}

Rcpp::List round_cuts(const std::vector<pr::CutWindow>& windows) {
  std::vector<double> cuts;
  std::vector<double> steps;
  std::vector<double> lows;
  std::vector<double> highs;
  std::vector<double> aims;
  std::vector<bool> quantile;
  for (const pr::CutWindow& window : windows) {
    const pr::RoundNumber cut = pr::roundest_decimal(
        window.low, window.high, window.aim, pr::read_as_r_does);
    cuts.push_back(cut.value);
    steps.push_back(cut.step);
    lows.push_back(window.low);
    highs.push_back(window.high);
    aims.push_back(window.aim);
    quantile.push_back(window.quantile);
  }
  return Rcpp::List::create(
      Rcpp::Named("cut") = cuts, Rcpp::Named("step") = steps,
      Rcpp::Named("low") = lows, Rcpp::Named("high") = highs,
      Rcpp::Named("aim") = aims, Rcpp::Named("quantile") = quantile);
}

}  // namespace

// Each column's `cuts` is a list with `cut` and, if `round`, its window.
// [[Rcpp::export(rng = false)]]
Rcpp::List find_cuts_cpp(const Rcpp::List& table, const std::size_t rows,
                         const Rcpp::LogicalVector& is_time,
                         const std::size_t bins, const bool round,
                         const Rcpp::List& options) try {
  const std::vector<pr::ColumnView> columns = pr::as_columns(table);
  std::vector<pr::ColumnCuts> found(columns.size());
  pr::as_runtime(options).parallel_for(
      columns.size(), [&](const std::size_t j, std::size_t) {
        found[j] = pr::find_cuts(columns[j], rows, bins, round);
      });
  Rcpp::List cuts(table.size());
  Rcpp::LogicalVector zero_one(table.size());
  Rcpp::LogicalVector has_missing(table.size());
  for (R_xlen_t j = 0; j < table.size(); ++j) {
    const pr::ColumnCuts& column = found[static_cast<std::size_t>(j)];
    cuts[j] = round ? round_cuts(column.windows)
                    : Rcpp::List::create(Rcpp::Named("cut") = shortest_cuts(
                                             column.windows, is_time[j] != 0));
    has_missing[j] = static_cast<int>(column.has_missing);
    zero_one[j] = static_cast<int>(column.zero_one);
  }
  return Rcpp::List::create(Rcpp::Named("cuts") = cuts,
                            Rcpp::Named("zero_one") = zero_one,
                            Rcpp::Named("has_missing") = has_missing);
} catch (const std::exception&) {
  pr::rethrow_with_advice(kColumnAdvice);
}
