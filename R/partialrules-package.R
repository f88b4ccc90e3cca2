#' @section Start here:
#' 1. [partial_rules()] puts a decision list in front of a black box.
#' 2. [predict()][predict.partial_rules] decides new rows.
#' 3. [principal_reasons()] says why.
#' 4. [recourse()] says what would change a decision.
#' 5. [model_report()] writes the fit up for a validator.
#' 6. [monitor_rules()] raises an alarm when a rule in use moves.
#'
#' `vignette("partialrules")` follows a lender through all six, and
#' `vignette("rule-out")` a clinician to a list with a target sensitivity.
#'
#' @section Bring a model:
#' * [black_box()] wraps a classifier of your own, [score_column()] stands for
#'   one outside R, and [fit_black_box()] fits one.
#'
#' @section Check a fit:
#' * [summary()][summary.partial_rules] measures what the rules change, and
#'   [coverage_by_group()] for whom.
#' * [tidy()][tidy.partial_rules] lists the rules.
#'   [augment()][augment.partial_rules] and [reasons()] give each row's.
#' * [tradeoff()] and [plot()][plot.partial_rules] show what each rule buys, and
#'   [cut_rules()] keeps more or fewer.
#' * [rule_stability()] refits on parts of the data, and [compare_fits()] sets
#'   two versions side by side.
#' * [caret_partial_rules()] and [parsnip_partial_rules()] resample and tune.
#'
#' @section Deploy:
#' * [as_sql()] writes a list as SQL, for ten engines. [database_table()] works
#'   in SQLite, DuckDB, PostgreSQL and Spark.
#' * [write_pmml()] writes a list for a decision engine.
#' * [write_rules()] and [read_rules()] keep rules as JSON.
#'
#' @section Make rules in other ways:
#' * [rule_set()] takes rules typed by hand, and [as_rule_set()] those of other
#'   packages. [match_rules()] applies any of them.
#' * [learn_rules()] learns a decision list, [mine_rules()] finds association
#'   rules, and [anchor_rules()] explains single rows.
#' * [rule_control()] holds the search's settings.
#'
#' @section Measure the uncertainty of any rules:
#' * [venn_calibrate()] gives Venn intervals, and
#'   [confint()][confint.venn_rules] confidence intervals.
#' * [venn_metrics()] and [compare_rules()] score them on test rows.
#'
#' @section Follow Frost et al. (2024):
#' * [tune_rules()] is their cross-validation, and [partial_tree()] their
#'   baseline.
#' * [list_guarantee()], [guarantee_status()] and [rows_needed()] put numbers to
#'   their theorems.
#'
#' @seealso `vignette("guarantees")` for what is promised,
#'   `vignette("deployment")`, [partialrules_columns] for how columns are read,
#'   and [partialrules_limits] for the largest inputs that are accepted.
#' @useDynLib partialrules, .registration = TRUE
#' @importFrom Rcpp sourceCpp
#' @importFrom rlang %||% arg_match0 check_dots_empty is_installed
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
