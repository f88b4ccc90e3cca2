#' What each further rule buys and costs
#'
#' `tradeoff()` measures every prefix of a fit's list, including the rules past
#' its cut. `glance()` gives the figures at the cut. `cut_rules()` moves the
#' cut, with no refit.
#'
#' @param fit,x A [partial_rules()] fit.
#' @param new_data Optional data frame. By default, the figures are those of
#'   the fit's calibration rows or, if it has none, its validation rows. A
#'   [database_table()] is counted in its engine. New rows count equally, even
#'   if the fit had weights.
#' @param truth The true classes of `new_data`, or the name of their column. A
#'   fit from a formula finds them by itself.
#' @param ... Must be empty.
#' @return `tradeoff()` gives a data frame with one row for each prefix, from
#'   no rule to all:
#'   * `rules`, `conditions`: the prefix's size.
#'   * `coverage`: the share of rows that its rules decide.
#'   * `mistakes`: the share of those that they decide wrongly.
#'   * `accuracy`, `black_box_accuracy`: with and without the rules in front.
#'   * `loss`: the difference of the two or, with `costs`, of the mean costs.
#'   * `judged_loss`: the estimate or bound, from the validation rows, that the
#'     cut compares with `max_loss`.
#'   * `chosen`: whether this is the fit's cut.
#'
#'   `glance()` gives the first six columns for the cut. Both name their rows
#'   in the attribute `measured_on`. `cut_rules()` gives a fit.
#' @examples
#' set.seed(1)
#' fit <- partial_rules(Species ~ ., iris, black_box = "rpart")
#' tradeoff(fit)
#' glance(cut_rules(fit, rules = 1), iris)
#' @export
tradeoff <- function(fit, new_data = NULL, truth = NULL) {
  measured <- measure_rows(check_fit(fit), new_data, truth)
  figures <- prefix_figures(measured$counts, fit$rules, fit$settings)
  figures$judged_loss <- fit$losses$loss
  figures$chosen <- figures$rules == fit$cut
  structure(figures, measured_on = measured$rows)
}

#' @rdname tradeoff
#' @export
glance.partial_rules <- function(x, new_data = NULL, truth = NULL, ...) {
  check_no_dots(...)
  figures <- tradeoff(x, new_data, truth)
  at_cut <- take_rows(take_columns(figures, 1:6), x$cut + 1L)
  structure(at_cut, measured_on = attr(figures, "measured_on"))
}

#' @rdname tradeoff
#' @param rules Integer. Keep this many rules.
#' @param coverage Number. Keep the fewest rules that cover this share of the
#'   held-out rows.
#' @param max_loss Number. Keep the most rules that stay within this loss. A
#'   certificate holds for a value that you chose before seeing the trade-off.
#' @export
cut_rules <- function(fit, rules = NULL, coverage = NULL, max_loss = NULL) {
  check_fit(fit)
  if (is.null(rules) + is.null(coverage) + is.null(max_loss) != 2L) {
    stop_input("Give one of {.arg rules}, {.arg coverage} and {.arg max_loss}.")
  }
  settings <- fit$settings
  losses <- fit$losses
  if (!is.null(rules)) {
    cut <- check_count(rules, 0, length(fit$rules))
  } else if (!is.null(coverage)) {
    reached <- tradeoff(fit)$coverage
    short <- reached < check_number(coverage, 0, 1) - 1e-12
    cut <- min(sum(short), length(fit$rules))
    if (all(short)) {
      warn_user(
        "The whole list covers {format_share(max(reached))} of the held-out
         rows, short of {.arg coverage}. All of it is kept."
      )
    }
  } else {
    if (check_number(max_loss, 0) != settings$max_loss) {
      losses$rows_needed <- NULL
    }
    settings$max_loss <- as.double(max_loss)
    cut <- longest_within(losses, budget_limits(settings))
  }
  update_fit(fit, cut = cut, settings = settings, losses = losses)
}
