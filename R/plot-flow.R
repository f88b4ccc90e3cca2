# A flow chart of the rows and events that leave at each rule. In its layout x
# runs from 0 to 1, and y down in lines of text.

flow_gap <- 1.9

# The chart's `boxes`, its `arrows` with their `text`, and a `caption`.
# `measured` is as from `flow_rows()`. Rules after the `n`th make one step.
flow_chart <- function(fit, measured, n, width, max_lines) {
  shown <- seq_len(min(check_count(n, 1, Inf), fit$cut))
  later <- fit$cut - length(shown)
  parts <- rule_parts(fit$rules[shown], measured$wording)
  lines <- wrap_statements(
    lapply(shown, flow_question, parts),
    check_count(width, 20, 1000), check_count(max_lines, 1, Inf), least = 2L
  )
  tests <- vapply(lines, function(one) paste(trimws(one), collapse = "\n"), "")
  steps <- seq_len(length(shown) + (later > 0L))
  last <- length(steps) + 1L
  counts <- measured$counts
  known <- !is.na(counts$truth)
  step <- findInterval(counts$rule, c(steps, fit$cut + 1L))
  # The outcomes of a few rows would follow from those of the other steps.
  few <- any(is_few(sum_by(counts$rows * known, step, last)))
  event <- if (measured$labelled && any(known) && !few) event_class(fit)
  hit <- known & counts$truth %in% match(event, fit$task$outcomes)
  leaving <- lapply(
    list(
      rows = counts$rows, events = counts$rows * hit,
      event_weight = counts$weight * hit, weight = counts$weight * known
    ),
    sum_by, step, last
  )
  staying <- flow_words(lapply(leaving, \(sums) rev(cumsum(rev(sums)))), event)
  # After a plain `else`, no row is left to defer.
  trunk <- flow_trunk(c(
    paste0("All rows\n", staying[[1L]]), sub("\\s[?]$", "", tests),
    if (later > 0L) paste("Any of", count_text(later, "later rule")),
    if (can_defer(as_rule_set(fit))) {
      paste0("Ask the black box\n", staying[[last]])
    }
  ))
  classes <- droplevels(fit$rules$class[shown])
  labels <- cli::ansi_strtrim(encodeString(as.character(classes)), 24L, "...")
  exits <- take_rows(trunk, steps + 1L)
  exits$text <- sprintf(
    "Decide %s\n%s", c(labels, "by that rule")[steps],
    flow_words(leaving, event)[steps]
  )
  exits[c("xmin", "xmax")] <- lapply(c(0.66, 1), rep, length(steps))
  boxes <- rbind(trunk, exits)
  boxes$class <- classes[c(rep(NA_integer_, nrow(trunk)), steps)]
  ends <- utils::head(trunk$ymax, -1L)
  across <- rep(1:2, c(length(ends), length(steps)))
  list(
    boxes = boxes,
    arrows = new_table(list(
      x = c(0.29, 0.58)[across], xend = c(0.29, 0.66)[across],
      y = c(ends, exits$y), yend = c(ends + flow_gap, exits$y),
      text_y = c(ends + flow_gap / 2, exits$y - 0.65),
      text = c(
        c("", paste("no:", staying[-1L]))[seq_along(ends)],
        rep("yes", length(steps))
      )
    )),
    caption = gsub(" \n", "\n", paste(collapse = " ", c(
      paste0("Counted on ", measured$rows, "."),
      "The first rule that a row meets decides it.",
      if (!is.null(event)) "\nClasses beside the counts are the true ones.",
      if (!is.null(event) && is_weighted(counts)) "Shares are by weight.",
      if (few) "\nOutcomes are left out, as a step has under five rows.",
      abridged_note(lines)
    )))
  )
}

# Boxes for the `text`s, one below another.
flow_trunk <- function(text) {
  heights <- pmax(2L, lengths(strsplit(text, "\n", fixed = TRUE))) + 0.7
  ymax <- cumsum(heights + flow_gap) - flow_gap
  data.frame(
    text, xmin = 0, xmax = 0.58, ymin = ymax - heights, ymax,
    y = ymax - heights / 2
  )
}

# As `measure_rows()`, with the `wording` of the rules.
flow_rows <- function(fit, new_data, truth, weights = NULL, groups = NULL,
                      dictionary = NULL) {
  measured <- measure_rows(
    fit, new_data, truth, rlang::enquo(weights), rlang::enquo(groups)
  )
  c(measured, list(wording = new_wording(fit, dictionary, new_data)))
}

# Abridging keeps a statement's last piece, its class. Here "?" stands in.
flow_question <- function(rule, parts) {
  text <- parts$text[parts$rule == rule]
  text <- if (length(text) == 0L) "any other row" else text
  c(paste0(c(paste0(rule, ". "), rep("& ", length(text) - 1L)), text), "?")
}

# As "1,200 rows, 12 bad (1.0%)".
flow_words <- function(counts, event) {
  text <- count_text(counts$rows, "row")
  if (is.null(event)) {
    return(text)
  }
  sprintf(
    "%s, %s %s (%s)", text, format_count(counts$events),
    cli::ansi_strtrim(class_words(event), 14L, "..."),
    format_share(ratio(counts$event_weight, counts$weight))
  )
}

flow_ggplot <- function(chart, scale = 1) {
  corners <- ggplot2::aes(
    xmin = .data$xmin, xmax = .data$xmax, ymin = .data$ymin, ymax = .data$ymax
  )
  ggplot2::ggplot(chart$boxes) +
    # A tint, so that black text reads on it, in print too.
    ggplot2::geom_rect(
      utils::modifyList(corners, ggplot2::aes(fill = .data$class)),
      function(boxes) boxes[!is.na(boxes$class), ], alpha = 0.2
    ) +
    class_colours(levels(chart$boxes$class)) +
    ggplot2::geom_rect(corners, fill = NA, colour = "grey25") +
    ggplot2::geom_text(
      ggplot2::aes((.data$xmin + .data$xmax) / 2, .data$y, label = .data$text),
      size = 3.1 * scale, lineheight = 0.95
    ) +
    ggplot2::geom_segment(
      ggplot2::aes(.data$x, .data$y, xend = .data$xend, yend = .data$yend),
      chart$arrows, colour = "grey25",
      arrow = ggplot2::arrow(
        25, ggplot2::unit(2 * scale, "mm"), type = "closed"
      )
    ) +
    ggplot2::geom_text(
      ggplot2::aes(.data$x + 0.015, .data$text_y, label = .data$text),
      chart$arrows, hjust = 0, size = 2.9 * scale, colour = "grey25"
    ) +
    ggplot2::scale_x_continuous(NULL, NULL, expand = c(0.01, 0)) +
    ggplot2::scale_y_reverse(NULL, NULL, expand = c(0, 0.2)) +
    ggplot2::labs(caption = chart$caption) +
    plot_theme()
}

# At full size, the chart needs 7 inches across and one for every 8 lines.
draw_flow <- function(chart) {
  inches <- grDevices::dev.size()
  lines <- 8 * max(1, inches[[2L]] - 1.1)
  scale <- min(1, inches[[1L]] / 7, lines / max(chart$boxes$ymax))
  draw_plot(flow_ggplot(chart, scale))
}
