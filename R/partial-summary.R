#' What the rules cost, overall and for each class
#'
#' Accuracy can hide what a list does to a rare class, so the summary sets each
#' class's recall beside the black box's own.
#'
#' @param object A [partial_rules()] fit.
#' @param level Number. The confidence level of the interval for the loss. It
#'   is a score interval for paired errors, or with weights or costs a normal
#'   one. Both are approximate; for a guarantee, fit with `confidence`.
#' @inheritParams tradeoff
#' @return A list of class `summary.partial_rules`, with the `fit`; the words
#'   `measured_on`; `loss`, a data frame of `estimate`, `lower`, `upper` and
#'   `level`; and `recall`, a data frame with each `class`, its `rows`, their
#'   `coverage`, and their `recall` and `black_box_recall`.
#' @examples
#' set.seed(1)
#' summary(partial_rules(Species ~ ., iris, black_box = "rpart"))
#' @export
summary.partial_rules <- function(object, new_data = NULL, truth = NULL,
                                  level = 0.95, ...) {
  check_no_dots(...)
  level <- check_number(level, 0, 1, open = c("min", "max"))
  measured <- measure_rows(check_fit(object), new_data, truth)
  counts <- measured$counts
  if (nrow(counts) == 0L || anyNA(counts$truth) || anyNA(counts$black_box)) {
    stop_input("A summary needs rows with true classes and the black box's.")
  }
  decided <- decided_classes(counts, object$rules, object$cut)
  classes <- object$classes
  by_class <- function(values) sum_by(values, counts$truth, length(classes))
  share <- function(hit) {
    ratio(by_class(counts$weight * hit), by_class(counts$weight))
  }
  structure(class = "summary.partial_rules", list(
    fit = object, measured_on = measured$rows,
    loss = loss_interval(counts, decided, object$settings, level),
    recall = new_table(list(
      class = new_classes(seq_along(classes), classes),
      rows = by_class(counts$rows), coverage = share(counts$rule <= object$cut),
      recall = share(decided == counts$truth),
      black_box_recall = share(counts$black_box == counts$truth)
    ))
  ))
}

loss_interval <- function(counts, decided, settings, level) {
  costs <- cost_matrix(settings)
  change <- budgets$loss$change(counts, decided, costs)
  total <- sum(counts$weight)
  estimate <- sum(counts$weight * change) / total
  z <- stats::qnorm((1 + level) / 2)
  ends <- if (is.null(settings$costs) && !is_weighted(counts)) {
    worse <- sum(counts$rows[change > 0])
    better <- sum(counts$rows[change < 0])
    c(
      -score_limit(better, worse, total, z),
      score_limit(worse, better, total, z)
    )
  } else {
    # One worst-case row keeps the interval open when no decision differs.
    spread <- sum(counts$squares * (change - estimate)^2) +
      sum(counts$squares) / sum(counts$rows) * max_cost_difference(costs)^2
    estimate + c(-z, z) * sqrt(spread) / total
  }
  new_table(list(
    estimate = estimate, lower = ends[[1L]], upper = ends[[2L]], level = level
  ))
}

# The upper end of Tango's (1998) score interval for P(worse) - P(better).
score_limit <- function(worse, better, rows, z) {
  excess <- function(loss) {
    linear <- (2 * rows - worse + better) * loss - worse - better
    constant <- -better * loss * (1 - loss)
    root <- sqrt(max(0, linear^2 - 8 * rows * constant))
    variance <- rows * ((root - linear) / (2 * rows) + loss * (1 - loss))
    rows * loss - (worse - better) - z * sqrt(max(0, variance))
  }
  if (worse == rows) {
    return(1)
  }
  stats::uniroot(
    excess, c((worse - better) / rows + 1e-12, 1), tol = 1e-10
  )$root
}
