# What all plots have in common.

# Okabe and Ito's colours, which colour-blind readers can tell apart, and then
# an indigo.
plot_colours <- c(
  "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#332288"
)

percent_labels <- function(share) {
  paste0(format(100 * share, trim = TRUE, decimal.mark = "."), "%")
}

plot_theme <- function() {
  ggplot2::theme_minimal() + ggplot2::theme(
    legend.position = "bottom", panel.grid.minor = ggplot2::element_blank(),
    plot.caption = ggplot2::element_text(colour = "grey35", hjust = 0),
    plot.caption.position = "plot", plot.title.position = "plot"
  )
}

# An empty plot from the arguments in `frame`, which the user's override.
draw_frame <- function(frame, ...) {
  do.call(graphics::plot, utils::modifyList(frame, list(...)), quote = TRUE)
}
