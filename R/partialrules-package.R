#' @description
#' Puts a short decision list in front of a black-box model. Five functions do
#' the main job:
#'
#' 1. [partial_rules()] fits the list.
#' 2. [summary()][summary.partial_rules] measures it on new rows.
#' 3. [predict()][predict.partial_rules] decides.
#' 4. [principal_reasons()] says why.
#' 5. [recourse()] says what would change a decision.
#'
#' `vignette("partialrules")` follows a lender and an insurer through them, and
#' `vignette("rule-out")` a clinician.
#'
#' @section Bring a model and a policy:
#' * [black_box()] wraps your model, [score_column()] stands for one outside R,
#'   and [fit_black_box()] fits one.
#' * [score_bands()] cuts a score into bands such as approve, refer, decline.
#'
#' @section Review and watch a fit:
#' * [model_report()] writes it up for a validator, and [monitor_rules()] raises
#'   alarms once it is in use.
#' * [tidy()][tidy.partial_rules] lists the rules.
#'   [augment()][augment.partial_rules] and [reasons()] give each row's.
#' * [tradeoff()] and [plot()][plot.partial_rules] show what each rule buys, and
#'   [cut_rules()] keeps more or fewer.
#' * [coverage_by_group()] compares subgroups, [compare_fits()] two versions,
#'   and [rule_stability()] refits on parts of the data.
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
