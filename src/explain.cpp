#include "convert.h"
#include "shortage.h"

#include "core/explain/reasons.h"
#include "core/explain/recourse.h"

namespace pr = partialrules;

constexpr pr::MemoryAdvice kExplainAdvice{"explain the rows",
                                          "Use fewer rows or rules at a time."};

namespace {

std::vector<std::size_t> from_zero(const Rcpp::IntegerVector& numbers) {
  std::vector<std::size_t> places;
  for (const int number : numbers) {
    places.push_back(static_cast<std::size_t>(number - 1));
  }
  return places;
}

// From `cell_plan()`, which must outlive the result.
pr::CellList as_cell_list(const Rcpp::List& plan) {
  pr::CellList list;
  list.rows = Rcpp::as<std::size_t>(plan["rows"]);
  list.most_steps = Rcpp::as<std::size_t>(plan["most_steps"]);
  for (const int outcome : Rcpp::as<Rcpp::IntegerVector>(plan["outcomes"])) {
    list.rules.push_back({outcome, {}});
  }
  const std::vector<pr::ColumnView> views = pr::as_columns(plan["table"]);
  const Rcpp::List columns = plan["columns"];
  for (std::size_t j = 0; j < views.size(); ++j) {
    const Rcpp::List column = columns[static_cast<R_xlen_t>(j)];
    const Rcpp::LogicalMatrix met = column["met"];
    const auto cells = static_cast<std::size_t>(met.nrow());
    list.add_column({views[j], Rcpp::as<std::vector<double>>(column["cuts"]),
                     from_zero(column["cell_at"]), cells});
    const int* next = met.begin();
    for (const std::size_t rule : from_zero(column["rules"])) {
      std::vector<pr::Word> bits(pr::words_for(cells));
      for (std::size_t cell = 0; cell < cells; ++cell) {
        if (*next++ != 0) pr::set_bit(bits.data(), cell);
      }
      list.rules[rule].conditions.push_back({j, list.columns[j].begin, bits});
    }
  }
  return list;
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List find_reasons_cpp(const Rcpp::List& plan, const Rcpp::List& columns,
                            const int most_groups,
                            const Rcpp::List& options) try {
  pr::ReasonSettings settings{{}, static_cast<std::size_t>(most_groups)};
  for (const Rcpp::List column : columns) {
    settings.columns.push_back(
        {Rcpp::as<std::size_t>(column["group"]) - 1,
         Rcpp::as<std::size_t>(column["widening"]),
         Rcpp::as<bool>(column["ranked"]),
         Rcpp::as<std::vector<double>>(column["shares"])});
  }
  pr::Runtime runtime = pr::as_runtime(options);
  const pr::Reasons found =
      pr::find_reasons(as_cell_list(plan), settings, runtime);
  std::vector<std::size_t> column;
  Rcpp::List cells(found.findings.size());
  for (const pr::Finding& finding : found.findings) {
    cells[static_cast<R_xlen_t>(column.size())] = pr::from_one(finding.cells);
    column.push_back(finding.column);
  }
  std::vector<std::size_t> members;
  std::vector<int> sizes;
  for (const std::vector<std::size_t>& reason : found.reasons) {
    members.insert(members.end(), reason.begin(), reason.end());
    sizes.push_back(static_cast<int>(reason.size()));
  }
  return Rcpp::List::create(
      Rcpp::_["column"] = pr::from_one(column), Rcpp::_["cells"] = cells,
      Rcpp::_["members"] = pr::from_one(members), Rcpp::_["sizes"] = sizes,
      Rcpp::_["reason"] = pr::from_one(found.reason_of_row));
} catch (const std::exception&) {
  pr::rethrow_with_advice(kExplainAdvice);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List find_recourse_cpp(const Rcpp::List& plan, const Rcpp::List& costs,
                             const int outcome, const int most_changes,
                             const Rcpp::List& options) try {
  const pr::CellList list = as_cell_list(plan);
  pr::RecourseSettings settings{
      {}, outcome, static_cast<std::size_t>(most_changes)};
  for (SEXP matrix : costs) settings.costs.push_back(REAL(matrix));
  pr::Runtime runtime = pr::as_runtime(options);
  Rcpp::LogicalVector found(static_cast<R_xlen_t>(list.rows));
  Rcpp::IntegerMatrix cells(static_cast<int>(list.rows),
                            static_cast<int>(list.columns.size()));
  pr::find_recourse(list, settings, runtime, found.begin(), cells.begin());
  return Rcpp::List::create(Rcpp::_["found"] = found, Rcpp::_["cells"] = cells);
} catch (const std::exception&) {
  pr::rethrow_with_advice(kExplainAdvice);
}
