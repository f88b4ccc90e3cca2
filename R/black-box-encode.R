# The one encoder of the models that the package fits: it turns a conformed
# table into a numeric matrix. With `fill`, the matrix is also finite, complete
# and scaled, and gains a flag for each column that had missing values.

# Rarer categories share one column of codes, which bounds the matrix's width.
most_indicators <- 100L

# Four times as many as xgboost has bins by default.
most_ranks <- 1024L

# One plan for each column. NULL passes the column on as it is.
plan_encoding <- function(x, columns, fill) {
  Map(function(column, spec) {
    if (spec$type == "category") {
      plan_indicators(column, spec)
    } else if (fill) {
      plan_filling(column_numbers(column, spec))
    } else {
      plan_ranks(column_numbers(column, spec))
    }
  }, .subset(x, names(columns)), columns)
}

plan_indicators <- function(column, spec) {
  counts <- tabulate(column, length(spec$levels))
  common <- utils::head(order(-counts), min(sum(counts > 0L), most_indicators))
  list(
    indicators = sort(common), flag = anyNA(column),
    coded = sum(counts > 0L) > most_indicators
  )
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
  list(
    centre = stats::median(finite), scale = scale,
    limits = limits + c(-scale, scale), flag = anyNA(values)
  )
}

# xgboost compares in single precision. A column with values that it could not
# tell apart is given to it as ranks, which are all that a tree needs.
plan_ranks <- function(values) {
  seen <- as.double(values[spread_rows(length(values), 20L * most_ranks)])
  if (!anyDuplicated(single_precision(rank_knots(seen)))) {
    return(NULL)
  }
  knots <- rank_knots(as.double(values))
  list(cuts = knots[-1L] / 2 + knots[-length(knots)] / 2)
}

# The distinct finite values, or as many quantiles as there may be ranks.
rank_knots <- function(values) {
  values <- sort(values[is.finite(values)])
  knots <- unique(values)
  if (length(knots) <= most_ranks) {
    return(knots)
  }
  unique(values[spread_rows(length(values), most_ranks)])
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
  values <- .subset(x, names(columns))
  for (j in which(lengths(plans) > 0L | vapply(values, is.object, NA))) {
    values[[j]] <- encode_column(values[[j]], columns[[j]], plans[[j]])
  }
  bind_numbers(values, nrow(x))
}

encode_column <- function(column, spec, plan) {
  if (spec$type == "category") {
    return(encode_category(as.integer(column), length(spec$levels), plan))
  }
  values <- column_numbers(column, spec)
  if (is.null(plan)) {
    return(values)
  }
  if (!is.null(plan$cuts)) {
    return(findInterval(values, plan$cuts))
  }
  missing <- is.na(values)
  values <- pmin(pmax(values, plan$limits[[1L]]), plan$limits[[2L]])
  values <- (values - plan$centre) / plan$scale
  values[missing] <- 0
  list(values, if (plan$flag) missing)
}

# An unseen category sets no indicator.
encode_category <- function(codes, known, plan) {
  missing <- is.na(codes)
  codes[missing | codes > known] <- 0L
  list(
    lapply(plan$indicators, `==`, codes), if (plan$coded) codes / known,
    if (plan$flag) missing
  )
}
