#' Plot a comparison of fits, or a list's stability
#'
#' For a comparison, draws each rule of the new list with its status, beside the
#' share of its rows that the old fit decided otherwise. For stability, draws
#' each rule beside the share of its rows that the refits decide the same way,
#' on average and at worst.
#'
#' @param x,object A result of [compare_fits()] that had rows, or of
#'   [rule_stability()].
#' @inheritParams autoplot.partial_rules
#' @return `plot()` gives `x`, invisibly, and `autoplot()` a ggplot.
#' @inherit compare_fits examples
#' @export
plot.fit_comparison <- function(x, n = 25, ...) {
  check_no_dots(...)
  draw_shares(comparison_shares(x), n)
  invisible(x)
}

#' @rdname plot.fit_comparison
#' @export
plot.rule_stability <- function(x, n = 25, ...) {
  check_no_dots(...)
  draw_shares(stability_shares(x), n)
  invisible(x)
}

#' @rdname plot.fit_comparison
#' @exportS3Method ggplot2::autoplot
autoplot.fit_comparison <- function(object, n = 25, width = 60, max_lines = 65,
                                    ...) {
  check_no_dots(...)
  shares_ggplot(comparison_shares(object), n, width, max_lines)
}

#' @rdname plot.fit_comparison
#' @exportS3Method ggplot2::autoplot
autoplot.rule_stability <- function(object, n = 25, width = 60, max_lines = 65,
                                    ...) {
  check_no_dots(...)
  shares_ggplot(stability_shares(object), n, width, max_lines)
}

# Both plots draw a display whose `rows` have a `share` as a bar, perhaps a
# `mark` on it, and a `label` to its right. It also has an `axis` and a `key`.
comparison_shares <- function(comparison) {
  check_compared_rows(comparison)
  display <- display_comparison(comparison)[[1L]]
  rows <- display$rows
  display$rows <- new_table(list(
    share = ratio(rows$differing, rows$rows), mark = NA * rows$rows,
    label = paste0(
      sub("(.+)", "\\1 rule: ", display$figures$status),
      format_count(rows$differing), " of ", format_count(rows$rows)
    )
  ))
  c(display, list(
    axis = "Decided otherwise before",
    key = "The new list. Bar: the share of a rule's decisions that differ."
  ))
}

stability_shares <- function(stability) {
  display <- display_stability(stability)[[1L]]
  rows <- display$rows
  display$rows <- new_table(list(
    share = rows$agreement, mark = rows$least_agreement,
    label = format_share(rows$agreement)
  ))
  c(display, list(
    axis = "Decided the same way",
    key = "Bar: the mean share of a rule's rows. Cross: the worst refit."
  ))
}

share_ticks <- function(rows) {
  pretty(c(0, 0.01, rows$share), 4L)
}

shares_ggplot <- function(display, n, width, max_lines) {
  rows <- place_rules(display, n, width, max_lines)
  rules_ggplot(rows, rows, c(display$key, first_rules_note(display$total, n))) +
    ggplot2::geom_rect(
      ggplot2::aes(
        xmin = 0, xmax = .data$share, ymin = .data$y - 0.45,
        ymax = .data$y + 0.45, fill = .data$class
      ),
      alpha = 0.8, na.rm = TRUE
    ) +
    ggplot2::geom_point(ggplot2::aes(x = .data$mark), shape = 4, na.rm = TRUE) +
    ggplot2::scale_x_continuous(
      display$axis, limits = range(share_ticks(rows)), labels = percent_labels
    ) +
    rule_axis(
      rows, sec.axis = ggplot2::dup_axis(name = NULL, labels = rows$label)
    )
}

draw_shares <- function(display, n) {
  first <- seq_len(min(check_count(n, 1, Inf), display$total))
  slots <- c(first, if (!is.null(display$deferred)) display$total + 1L)
  rows <- take_rows(display$rows, slots)
  right <- 0.25 + max(graphics::strwidth(rows$label, "inches", 0.9))
  old <- graphics::par(mai = rules_margins(0.5, 0.2, right))
  on.exit(graphics::par(old))
  ticks <- share_ticks(rows)
  placed <- start_rules_plot(
    display_statements(display)[slots], display_numbers(display)[slots], ticks
  )
  y <- placed$y
  half <- min(0.4, -0.5 * graphics::par("cxy")[[2L]])
  graphics::rect(
    0, y - half, rows$share, y + half, col = plot_colours[[6L]], border = NA
  )
  graphics::points(rows$mark, y, pch = 4)
  graphics::text(
    from_right_edge(0.1), y, rows$label, adj = 1, cex = placed$cex, xpd = TRUE
  )
  draw_rules_axis(
    ticks, percent_labels(ticks), display$axis,
    c(display$key, first_rules_note(display$total, n))
  )
}
