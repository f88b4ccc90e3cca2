# `min_explained` is a goal and no budget: a longer list comes nearer to it, so
# it steers the search, and is measured, but never cuts a list.

# For each prefix of `rules`, the share of each decision that no rule makes.
unexplained_shares <- function(tally, rules) {
  slots <- length(rules) + 1L
  later <- upper.tri(diag(slots), diag = TRUE)
  own <- tally_matrix(tally, "black_box", slots, levels(rules$class), "weight")
  deferred <- later %*% own
  made <- one_hot(rules$class) * rowSums(own)[-slots]
  deferred / pmax(deferred + (!later)[, -slots, drop = FALSE] %*% made, 1e-300)
}

# The share of each decision that may go unexplained among the judged rows, of
# which it has this many `draws`. It is Inf where nothing is `wanted`.
allowed_unexplained <- function(wanted, decisions, draws) {
  wanted <- unname(wanted[match(decisions, names(wanted))])
  margin <- tuned$margin_errors * sqrt(wanted * (1 - wanted) / pmax(draws, 1))
  replace(pmax(1 - wanted - margin, 1e-4), is.na(wanted), Inf)
}

# As `measured_use()`, for the share of each of the decisions `named` that rules
# make.
measured_explained <- function(fit, counts, level, named) {
  decided <- decided_classes(counts, fit$rules, fit$cut)
  count <- length(fit$classes)
  by_rule <- counts$rule <= fit$cut
  ends <- tally_rate(counts, by_rule, level, by = decided, count = count)
  rows <- sum_by(counts$rows, decided, count)
  ends <- lapply(ends, replace, rows < fewest_rows, NA)
  at <- match(named, fit$classes)
  data.frame(
    estimate = ends$rate[at], lower = ends$lower[at], upper = ends$upper[at]
  )
}

# On the calibration rows, or on other `counts` with words for their `rows`.
min_explained_text <- function(fit, level = 0.95, counts = NULL,
                               rows = "the calibration rows") {
  wanted <- fit$spec$min_explained
  if (is.null(wanted) || is.null(counts) && !is_calibrated(fit)) {
    return(NULL)
  }
  counts <- counts %||% held_out(fit)$counts
  found <- measured_explained(fit, counts, level, names(wanted))
  text <- sprintf(
    "%sRules make %s (%s to %s) of the decisions %s on %s, %s %s.",
    ifelse(found$upper < wanted, "! ", ""), format_share(found$estimate),
    format_share(found$lower), format_share(found$upper),
    class_words(names(wanted)), rows,
    ifelse(found$upper < wanted, "which misses", "against"),
    paste("`min_explained` =", format_number(wanted))
  )
  text[!is.na(found$estimate)]
}
