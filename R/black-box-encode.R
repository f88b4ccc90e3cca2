# The one encoder of the models that the package fits: it turns a table into a
# numeric matrix of ranks. With `fill`, the matrix is instead finite, complete
# and scaled, and gains a flag for each column that had missing values.

# Rarer categories share one column of codes, which bounds the matrix's width.
most_indicators <- 100L

# One plan for each column. A tree needs only ranks. Its cuts would otherwise be
# rows' own values, in a single precision that cannot tell large codes or close
# times apart.
plan_encoding <- function(x, columns, fill, bins = most_bins) {
  Map(function(column, spec) {
    if (spec$type == "category") {
      counts <- tabulate(column, length(spec$levels))
      seen <- sum(counts > 0L)
      list(
        indicators = sort(order(-counts)[seq_len(min(seen, most_indicators))]),
        flag = anyNA(column), coded = seen > most_indicators
      )
    } else if (fill) {
      plan_filling(column_numbers(column, spec))
    } else {
      values <- -as.double(column_numbers(column, spec))
      list(cuts = -rev(column_cuts(values, bins, round = TRUE)$cut))
    }
  }, .subset(x, names(columns)), columns)
}

# An infinite value lands a little beyond the finite ones.
plan_filling <- function(values) {
  finite <- values[is.finite(values)]
  if (length(finite) == 0L) {
    finite <- 0
  }
  limits <- range(finite)
  two_valued <- all(finite == limits[[1L]] | finite == limits[[2L]])
  scale <- if (two_valued) diff(limits) else stats::sd(finite)
  if (!is.finite(scale) || scale == 0) {
    scale <- max(abs(limits), 1)
  }
  # These are saved, so none may give a row's value away.
  scale <- signif(scale, 2L)
  step <- 10^floor(log10(scale) - 1)
  list(
    centre = round(stats::median(finite) / step) * step, scale = scale,
    limits = (round(limits / scale) + c(-1, 1)) * scale, flag = anyNA(values)
  )
}

# An unseen level of an ordered factor has no place in the order.
column_numbers <- function(column, spec) {
  if (spec$type == "ordered") {
    column <- as.integer(column)
    column[column > length(spec$levels)] <- NA
  }
  unclass(column)
}

encode_table <- function(x, columns, plans) {
  values <- unclass(conformed_columns(x, columns))
  cuts <- lapply(plans, `[[`, "cuts")
  open <- lengths(cuts) == 0L | !are_bare_numbers_cpp(values)
  values[open] <- Map(encode_column, values[open], columns[open], plans[open])
  bind_numbers(values, nrow(x), cuts)
}

# A rare or unseen category sets no indicator. Ranks are left to the caller.
encode_column <- function(column, spec, plan) {
  if (spec$type == "category") {
    codes <- as.integer(column)
    missing <- is.na(codes)
    codes[missing | codes > length(spec$levels)] <- 0L
    return(list(
      lapply(plan$indicators, `==`, codes),
      if (plan$coded) codes / length(spec$levels), if (plan$flag) missing
    ))
  }
  values <- column_numbers(column, spec)
  if (is.null(plan$limits)) {
    return(values)
  }
  missing <- is.na(values)
  values <- pmin(pmax(values, plan$limits[[1L]]), plan$limits[[2L]])
  values <- (values - plan$centre) / plan$scale
  list(replace(values, missing, 0), if (plan$flag) missing)
}
