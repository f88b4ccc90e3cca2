# ggplots with a rule on each row. A ggplot does not know its device, so rules
# are wrapped by characters, and each row is as tall as its lines.

# The first `n` rules of a display and any deferred rows, with their figures,
# text and place. The attribute `notes` says what was left out.
place_rules <- function(display, n, width, max_lines) {
  rules <- display$rules
  first <- seq_len(min(check_count(n, 1, Inf), length(rules)))
  width <- check_count(width, 20, 1000)
  max_lines <- check_count(max_lines, 1, Inf)
  shown <- c(first, if (!is.null(display$deferred)) length(rules) + 1L)
  if (length(shown) == 0L) {
    stop_input("There are no rules to plot.")
  }
  statements <- display_statements(display)[shown]
  for (rule in first) {
    statements[[rule]][[1L]] <- paste0(rule, ". ", statements[[rule]][[1L]])
  }
  room <- max_lines - row_gap * length(shown)
  lines <- wrap_statements(statements, width, room, least = 2L)
  rows <- take_rows(display$rows, shown)
  rows$text <- vapply(lines, paste, "", collapse = "\n")
  rows$class <- droplevels(rules$class[shown])
  rows$height <- lengths(lines) + row_gap
  rows$y <- cumsum(rows$height) - rows$height / 2
  structure(rows, notes = c(
    first_rules_note(display$total, n), abridged_note(lines)
  ))
}

# The space between two rules, in lines.
row_gap <- 0.5

# What all such plots share: the rules as axis labels, on alternating bands.
# `right` are the `labels` and `name` of a second axis.
rules_ggplot <- function(rows, notes, right = NULL, data = rows) {
  bands <- take_rows(rows, seq(1L, nrow(rows), by = 2L))[c("y", "height")]
  caption <- strwrap(paste(c(notes, attr(rows, "notes")), collapse = " "), 100L)
  second <- if (!is.null(right)) do.call(ggplot2::dup_axis, right)
  # Smaller type fits 65 lines on a usual device. More need a taller one anyway.
  size <- if (sum(rows$height) > 48 && sum(rows$height) <= 65) 7 else 8
  ggplot2::ggplot(data, ggplot2::aes(y = .data$y)) +
    ggplot2::geom_rect(
      ggplot2::aes(
        ymin = .data$y - .data$height / 2, ymax = .data$y + .data$height / 2
      ), bands,
      xmin = -Inf, xmax = Inf, fill = "black", alpha = 0.04, inherit.aes = FALSE
    ) +
    ggplot2::scale_y_reverse(
      breaks = rows$y, labels = rows$text, limits = c(sum(rows$height), 0),
      expand = c(0, 0), sec.axis = second %||% ggplot2::waiver()
    ) +
    class_colours(levels(rows$class)) +
    ggplot2::labs(y = NULL, caption = paste(caption, collapse = "\n")) +
    plot_theme() +
    ggplot2::theme(
      panel.grid.major.y = ggplot2::element_blank(),
      panel.spacing.x = ggplot2::unit(1, "lines"),
      axis.text.x = ggplot2::element_text(size = 8),
      axis.text.y = ggplot2::element_text(
        size = size, hjust = 0, colour = "grey10", lineheight = 0.85
      )
    )
}

# A bar of each rule's `share`, twice `half` a line thick.
share_bars <- function(half) {
  ggplot2::geom_rect(ggplot2::aes(
    xmin = 0, xmax = .data$share, ymin = .data$y - half, ymax = .data$y + half,
    fill = .data$class
  ), alpha = 0.8, na.rm = TRUE)
}

measures_ggplot <- function(rows, measures, notes) {
  long <- take_rows(rows, rep(seq_len(nrow(rows)), length(measures)))
  names <- rep(measures, each = nrow(rows))
  values <- unlist(rows[measures], use.names = FALSE)
  long$measure <- factor(names, measures)
  long$label <- unlist(Map(format_measure, rows[measures], measures))
  # Each bar has its figure beside it, so all panels can share one scale.
  finite <- replace(values, !is.finite(values), 0)
  largest <- stats::ave(finite, names, FUN = max)
  long$share <- values / ifelse(names %in% share_measures, 1, largest)
  long$share <- pmin(1, pmax(0, long$share, na.rm = TRUE))
  rules_ggplot(rows, notes, data = long) +
    share_bars(0.55) +
    ggplot2::geom_text(
      ggplot2::aes(x = 1.5, label = .data$label), hjust = 1, size = 2.7
    ) +
    ggplot2::facet_grid(cols = ggplot2::vars(.data$measure)) +
    ggplot2::scale_x_continuous(NULL, NULL, expand = c(0, 0, 0.02, 0))
}

# `rows` have a confidence interval, `from` and `to`. With a `threshold`, they
# are about its event, or about a mean if its cut-offs name none.
intervals_ggplot <- function(rows, level, against, threshold) {
  means <- !is.null(threshold) && is.null(names(threshold))
  notes <- c(
    if (!means) paste0("Calibrated against ", venn_targets[[against]], "."),
    if (means) "Mark: mean." else "Bar: Venn interval.",
    "Line:", format_level(level), "confidence interval.",
    if (length(threshold) == 1L) "Dashes: threshold.",
    if (length(threshold) > 1L) "Dashes: cut-offs.",
    if (any(rows$contradicted)) "!: the calibration rows contradict this rule."
  )
  subject <- "Probability that it is right"
  span <- c(0, 1)
  dashes <- NULL
  if (!is.null(threshold)) {
    subject <- if (means) {
      "Mean outcome"
    } else {
      paste("Probability of", encodeString(names(threshold)[[1L]]))
    }
    # The rates of a rare event would crowd into the left edge of 0 to 1.
    ends <- c(if (!means) 0, threshold, rows$upper, rows$from, rows$to)
    span <- range(pretty(ends, 4L))
    dashes <- ggplot2::geom_vline(xintercept = unname(threshold), linetype = 2L)
  }
  sizes <- paste0(format_count(rows$n), ifelse(rows$contradicted, " !", ""))
  rules_ggplot(rows, notes, list(name = "Calibration rows", labels = sizes)) +
    ggplot2::geom_linerange(
      ggplot2::aes(xmin = .data$from, xmax = .data$to, colour = .data$class),
      na.rm = TRUE
    ) +
    ggplot2::geom_rect(ggplot2::aes(
      xmin = .data$lower, xmax = .data$upper, ymin = .data$y - 0.35,
      ymax = .data$y + 0.35, colour = .data$class, fill = .data$class
    ), na.rm = TRUE) +
    dashes +
    ggplot2::scale_x_continuous(
      subject, limits = span, labels = if (means) format else percent_labels
    )
}

# Draws the `autoplot()` of `x`, with its rules fitted to the open device.
draw_rules <- function(x, ..., main = NULL) {
  rlang::check_installed("ggplot2")
  inches <- grDevices::dev.size()
  # The axis, legend and caption take 1.5 inches, and a line 6 points or more.
  points <- 72 * max(1, inches[[2L]] - 1.5)
  # At 8 points, so many characters take half of the width.
  across <- inches[[1L]] * 60 / 7
  width <- min(200, max(50, round(across)))
  plot <- ggplot2::autoplot(
    x, ..., width = width, max_lines = round(points / 6.1)
  )
  size <- min(8, 8 * across / width, 1.1 * points / sum(plot$data$height))
  type <- ggplot2::theme(axis.text.y = ggplot2::element_text(size = size))
  draw_plot(plot + type, main = main)
  invisible(x)
}
