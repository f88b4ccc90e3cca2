#' @section Put a list in front of a black box:
#' * [partial_rules()] fits the model. [black_box()] wraps a classifier of your
#'   own, and [fit_black_box()] fits one.
#' * [predict()][predict.partial_rules], [augment()][augment.partial_rules] and
#'   [reasons()] decide new rows.
#' * [tidy()][tidy.partial_rules], [summary()][summary.partial_rules],
#'   [tradeoff()] and [coverage_by_group()] measure a fit, and [model_report()]
#'   writes it up. [cut_rules()] keeps more or fewer rules.
#'
#' @section Make rules:
#' * [learn_rules()] learns a decision list, [mine_rules()] finds association
#'   rules, and [anchor_rules()] explains single rows.
#' * [rule_set()] takes rules typed by hand, and [as_rule_set()] those of other
#'   packages. [match_rules()] applies any of them.
#' * [rule_control()] holds the search's settings.
#' * [partialrules_limits] lists the largest inputs that are accepted.
#'
#' @section Measure their uncertainty:
#' * [venn_calibrate()] gives any rules Venn intervals, and
#'   [confint()][confint.venn_rules] confidence intervals.
#' * [venn_metrics()] and [compare_rules()] score them on test rows.
#'
#' @section Follow Frost et al. (2024):
#' * [tune_rules()] is their cross-validation, and [partial_tree()] their
#'   baseline.
#' * [list_guarantee()] and [rows_needed()] put numbers to their theorems.
#'
#' @section Deploy:
#' * [caret_partial_rules()] and [parsnip_partial_rules()] resample and tune.
#' * [as_sql()] and [database_table()] work in SQLite, DuckDB and Spark.
#' * [monitor_rules()] raises an alarm when a rule in use moves.
#' * [write_rules()] and [read_rules()] keep rules as JSON.
#'
#' @seealso [partialrules_columns] for how columns are read,
#'   `vignette("partialrules")` to get started, `vignette("guarantees")`
#'   for what is promised, and `vignette("deployment")`.
#' @useDynLib partialrules, .registration = TRUE
#' @importFrom Rcpp sourceCpp
#' @importFrom rlang %||%
#' @importFrom stats predict
"_PACKAGE"

#' @importFrom generics tidy
#' @export
generics::tidy

#' @importFrom generics glance
#' @export
generics::glance

#' @importFrom generics augment
#' @export
generics::augment
