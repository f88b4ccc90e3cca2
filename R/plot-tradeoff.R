#' Plot what each further rule buys and costs
#'
#' Draws the quantity that a budget limits against coverage, for each prefix of
#' the list, with the budget's line, the number of rules at each point and the
#' cut marked.
#'
#' @param x A [partial_rules()] fit.
#' @inheritParams tradeoff
#' @param ... Graphical parameters, passed to [plot()].
#' @param budget String: `"max_loss"`, `"max_recall_loss"`, `"max_changed"` or
#'   `"min_recall"`. The default is one that you set, if possible the one that
#'   ended the list. `"max_loss"` draws accuracy, or with a threshold or costs
#'   the cost added.
#' @param which String. `"flow"` draws a flow chart instead, of the rows and
#'   events that leave at each rule. See [autoplot.partial_rules()].
#' @return The [tradeoff()] table, invisibly, or for a flow chart `x`.
#' @examples
#' set.seed(1)
#' plot(partial_rules(Species ~ ., iris, black_box = "rpart"))
#' @export
plot.partial_rules <- function(x, new_data = NULL, truth = NULL, ...,
                               budget = NULL, which = c("tradeoff", "flow")) {
  if (check_choice(which, c("tradeoff", "flow")) == "flow") {
    check_no_dots(...)
    draw_flow(flow_chart(x, new_data, truth, 25L, 60L, 65L))
    return(invisible(x))
  }
  curve <- tradeoff_curve(x, new_data, truth, budget)
  figures <- curve$figures
  scale <- if (curve$share) 100 else 1
  coverage <- 100 * figures$coverage
  values <- scale * curve$values
  levels <- scale * curve$lines
  span <- range(values, levels)
  frame <- list(
    x = coverage, y = values, type = "n", xlim = c(0, 100), bty = "l",
    las = as.integer(curve$share),
    ylim = span + c(-0.3, 0.15) * max(diff(span), 0.005 * scale),
    xlab = paste0("Coverage (% of ", attr(figures, "measured_on"), ")"),
    ylab = paste0(curve$label, if (curve$share) " (%)")
  )
  draw_frame(frame, ...)
  graphics::abline(h = levels, lty = 2:3, col = "grey40")
  graphics::lines(coverage, values, col = "grey60")
  graphics::points(
    coverage, values, pch = 21, cex = ifelse(figures$chosen, 1.8, 1),
    bg = ifelse(figures$rules <= x$cut, "#0072B2", "white")
  )
  named <- spaced_points(figures)
  graphics::text(
    coverage[named], values[named], figures$rules[named], pos = 3,
    offset = 0.7, cex = 0.8
  )
  graphics::legend(
    "bottomleft",
    c("Rules in use", "Past the cut", names(levels)),
    pch = c(21, 21, NA, NA), pt.bg = c("#0072B2", "white"), lty = c(0, 0, 2, 3),
    bty = "n", cex = 0.8, ncol = 2L
  )
  invisible(figures)
}

# What both kinds of plot draw: the `figures` of the trade-off, their `values`
# on the vertical axis with its `label`, and `lines` for black box and budget.
tradeoff_curve <- function(fit, new_data, truth, budget) {
  figures <- tradeoff(fit, new_data, truth)
  table <- budget_table(fit)
  budget <- plotted_budget(budget, table, fit$settings)
  axis <- budget_axis(budget, fit)
  values <- figures[[names(axis)]]
  if (anyNA(values)) {
    stop_input("The plot needs rows with true classes and the black box's.")
  }
  limit <- utils::head(sort(table$limit[table$budget == budget], TRUE), 1L)
  limit_line <- if (names(axis) == "accuracy") {
    c("Less max_loss" = values[[1L]] - limit[limit < 1])
  } else {
    stats::setNames(limit, rep(budget, length(limit)))
  }
  list(
    figures = figures, values = values, label = unname(axis),
    lines = c("Black box" = values[[1L]], limit_line),
    share = names(axis) != "loss", past = figures$rules > fit$cut
  )
}

# The loss has a default, so any other budget that the user set is more likely
# what matters.
plotted_budget <- function(budget, table, settings) {
  arguments <- table$budget
  unset <- arguments == "max_recall_loss" & isTRUE(settings$recall_follows_loss)
  preferred <- arguments[order(unset, arguments == "max_loss", !table$ends)]
  known <- union(c("max_loss", "max_recall_loss", "max_changed"), arguments)
  check_choice(budget %||% c(preferred, "max_loss")[[1L]], known, "budget")
}

# The label of the axis, named by its column of `tradeoff()`.
budget_axis <- function(budget, fit) {
  labelled <- has_outcomes(fit)
  switch(budget,
    max_loss = if (is.null(rule_decision(fit$settings))) {
      c(accuracy = if (labelled) "Accuracy" else "Agreement")
    } else {
      c(loss = "Cost added a row")
    },
    max_recall_loss = c(recall_loss = paste(
      "Most", if (labelled) "recall" else "agreement", "lost by a class"
    )),
    max_changed = c(changed = "Decisions changed"),
    min_recall = c(recall = paste("Recall of", encodeString(fit_event(fit))))
  )
}

# An empty plot from the arguments in `frame`, which the user's override.
draw_frame <- function(frame, ...) {
  do.call(graphics::plot, utils::modifyList(frame, list(...)), quote = TRUE)
}

# The prefixes that have room for a label, starting with the chosen one.
spaced_points <- function(figures, gap = 0.035) {
  named <- integer()
  for (point in order(!figures$chosen)) {
    if (all(abs(figures$coverage[named] - figures$coverage[[point]]) >= gap)) {
      named <- c(named, point)
    }
  }
  named
}
