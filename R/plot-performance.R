# A summary's decision curve, and its observed against its expected rates.

performance_ggplot <- function(summary, type) {
  table <- summary[[c(benefit = "curve", calibration = "calibration")[[type]]]]
  if (is.null(table)) {
    stop_input(c(
      "This summary has no {.val {type}} plot.",
      i = "It needs one event and its threshold, and enough rows with outcomes.
           Calibration also needs new rows and the black box's probabilities."
    ))
  }
  event <- class_words(event_class(summary$fit))
  plot <- if (type == "benefit") {
    benefit_ggplot(table, event)
  } else {
    calibration_ggplot(table, event)
  }
  plot + ggplot2::labs(
    colour = NULL, linetype = NULL, shape = NULL,
    caption = paste0("Measured on ", summary$measured_on, ".")
  ) + plot_theme()
}

# The `columns` of `table` one below another, each as a `series` of `value`s.
stack_series <- function(table, columns) {
  long <- take_rows(table, rep(seq_len(nrow(table)), length(columns)))
  long$series <- factor(rep(unname(columns), each = nrow(table)), columns)
  long$value <- unlist(table[names(columns)], use.names = FALSE)
  take_rows(long, which(!is.na(long$value)))
}

benefit_ggplot <- function(curve, event) {
  long <- stack_series(curve, c(
    fit = "With the list", black_box = "Black box alone",
    rescored = "Black box, with each threshold", all = "Flag every row"
  ))
  top <- max(long$value, 0.01)
  ggplot2::ggplot(long, ggplot2::aes(
    .data$threshold, .data$value, colour = .data$series, linetype = .data$series
  )) +
    ggplot2::geom_hline(yintercept = 0, colour = "grey25") +
    ggplot2::geom_vline(
      ggplot2::aes(xintercept = .data$cutoff), unique(curve["cutoff"]),
      colour = "grey60"
    ) +
    (if (length(unique(curve$cutoff)) > 1L) {
      ggplot2::facet_wrap("cutoff", labeller = ggplot2::as_labeller(
        \(cutoff) paste("Flagging the bands above", cutoff)
      ))
    }) +
    ggplot2::geom_line(linewidth = 0.7) +
    ggplot2::scale_colour_manual(values = plot_colours) +
    ggplot2::scale_x_continuous(
      paste("Risk of", event, "at which a flag breaks even"),
      labels = percent_labels
    ) +
    ggplot2::coord_cartesian(ylim = c(-top / 10, top)) +
    ggplot2::labs(y = "Net benefit")
}

calibration_ggplot <- function(bands, event) {
  long <- stack_series(
    bands, c(fit = "With the list", black_box = "Black box alone")
  )
  ggplot2::ggplot(long, ggplot2::aes(
    .data$value, .data$rate, ymin = .data$lower, ymax = .data$upper,
    colour = .data$series, shape = .data$series
  )) +
    ggplot2::geom_abline(colour = "grey60") +
    ggplot2::geom_pointrange(size = 0.3) +
    ggplot2::scale_colour_manual(values = plot_colours) +
    # Most bands of a rare event lie near 0.
    ggplot2::scale_x_sqrt(
      paste("Expected rate of", event), labels = percent_labels,
      breaks = rate_breaks
    ) +
    ggplot2::scale_y_sqrt(
      "Observed rate", labels = percent_labels, breaks = rate_breaks
    )
}

rate_breaks <- function(limits) {
  signif(pretty(sqrt(pmax(0, limits)), 6L)^2, 2L)
}
