#include "convert.h"

#include <algorithm>
#include <cmath>

namespace partialrules {
namespace {

// `ranked` is the last code that has a place in an ordered factor's order.
ValueTest as_test(const std::string& op, std::vector<double> values,
                  const double ranked) {
  ValueTest test;
  if (op == "missing") {
    test.kind = ValueTest::Kind::kMissing;
  } else if (op == "in" || op == "not in") {
    test.kind =
        op == "in" ? ValueTest::Kind::kAmong : ValueTest::Kind::kNotAmong;
    std::sort(values.begin(), values.end());
    test.values = std::move(values);
  } else if (op == "<=" || op == "<") {
    test.high = values.at(0);
    if (op == "<") {
      // Nothing lies below -Inf, and nothing lies in a range that ends at NaN.
      test.high =
          test.high == R_NegInf ? R_NaN : std::nextafter(test.high, R_NegInf);
    }
  } else if (op == ">=" || op == ">") {
    test.low = values.at(0);
    test.high = ranked;
    if (op == ">") {
      test.low =
          test.low == R_PosInf ? R_NaN : std::nextafter(test.low, R_PosInf);
    }
  }
  return test;
}

}  // namespace

Runtime as_runtime(const Rcpp::List& options) {
  const Rcpp::RObject progress = options["progress"];
  return {Rcpp::as<std::size_t>(options["threads"]),
          kernels_named(Rcpp::as<std::string>(options["instructions"])),
          [progress](const double done) {
            Rcpp::checkUserInterrupt();
            if (!progress.isNULL()) Rcpp::as<Rcpp::Function>(progress)(done);
          }};
}

std::vector<ColumnView> as_columns(const Rcpp::List& table) {
  std::vector<ColumnView> columns;
  for (SEXP column : table) {
    if (TYPEOF(column) == REALSXP) {
      columns.push_back({REAL(column), nullptr});
    } else {
      columns.push_back({nullptr, INTEGER(column)});
    }
  }
  return columns;
}

MatchPlan as_match_plan(const Rcpp::List& plan) {
  MatchPlan result;
  result.columns = as_columns(plan["table"]);
  result.rows = Rcpp::as<std::size_t>(plan["rows"]);
  const Rcpp::IntegerVector column = plan["column"];
  const Rcpp::CharacterVector op = plan["op"];
  const Rcpp::List value = plan["value"];
  const Rcpp::NumericVector ranked = plan["ranked"];
  for (R_xlen_t i = 0; i < column.size(); ++i) {
    std::vector<double> values;
    if (Rf_isNull(value[i]) == FALSE) {
      values = Rcpp::as<std::vector<double>>(value[i]);
    }
    result.tests.push_back(
        as_test(Rcpp::as<std::string>(op[i]), std::move(values), ranked[i]));
    result.tests.back().column = static_cast<std::size_t>(column[i] - 1);
  }
  for (const int member : Rcpp::as<Rcpp::IntegerVector>(plan["members"])) {
    result.members.push_back(static_cast<std::size_t>(member - 1));
  }
  for (const int size : Rcpp::as<Rcpp::IntegerVector>(plan["sizes"])) {
    result.starts.push_back(result.starts.back() +
                            static_cast<std::size_t>(size));
  }
  return result;
}

double read_as_r_does(const char* const text) {
  return R_strtod(text, nullptr);
}

}  // namespace partialrules
