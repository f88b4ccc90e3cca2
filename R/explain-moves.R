# The changes that `recourse()` may make to each column.

# `fixed`, `direction` and `bounds`, each as a list named by column.
check_allowed_changes <- function(fit, fixed, direction, bounds) {
  columns <- c(fit$layout$columns, fit$rules$columns)
  if (!is.null(fixed) && !is.character(fixed)) {
    stop_input(
      "{.arg fixed} must be names of columns, not {describe_value(fixed)}."
    )
  }
  fixed <- stats::setNames(rep(TRUE, length(unique(fixed))), unique(fixed))
  if (!is.null(bounds) && !is.list(bounds)) {
    stop_input(
      "{.arg bounds} must be a list named by column, as in
       {.code list(income = c(0, 500))}, not {describe_value(bounds)}."
    )
  }
  each <- function(values, arg, check) {
    check_predictor_names(values, fit, arg)
    # A predictor that screening left out never changes.
    names <- intersect(names(values), names(columns))
    Map(check, names, values[names], columns[names])
  }
  list(
    fixed = each(fixed, "fixed", function(...) TRUE),
    direction = each(direction, "direction", check_direction),
    bounds = each(bounds, "bounds", check_value_bounds)
  )
}

check_predictor_names <- function(values, fit, arg) {
  unknown <- setdiff(names(values), c(fit$layout$predictors, ""))
  if (length(unknown) > 0L) {
    stop_input(
      "{.arg {arg}} names {.val {unknown}}, which {?is/are} not among the fit's
       predictors."
    )
  }
  if (length(values) > 0L && !rlang::is_dictionaryish(values)) {
    stop_input("{.arg {arg}} must be named by column, with each name once.")
  }
}

check_direction <- function(name, direction, spec) {
  if (spec$type == "category") {
    stop_input(c(
      "{.arg direction} names {.val {name}}, whose categories have no order.",
      i = "Give the categories that it may change to in {.arg bounds}."
    ))
  }
  arg_match0(direction, c("increase", "decrease"), "direction")
}

# The values allowed, or the two ends of a range as numbers.
check_value_bounds <- function(name, bounds, spec) {
  if (has_levels(spec) || spec$type == "logical") {
    unknown <- setdiff(as.character(bounds), spec$levels %||% c(TRUE, FALSE))
    if (length(unknown) > 0L) {
      stop_input(
        "{.arg bounds} gives {.val {name}} the unknown
         {cli::qty(unknown)}value{?s} {.val {unknown}}."
      )
    }
    return(as.character(bounds))
  }
  typed <- length(bounds) == 2L && !is.list(unclass(bounds)) &&
    (identical(column_type(bounds), spec$type) || all(is.na(bounds)))
  ends <- if (typed) ifelse(is.na(bounds), c(-Inf, Inf), as.double(bounds))
  if (!typed || ends[[1L]] > ends[[2L]]) {
    stop_input(
      "{.arg bounds} for {.val {name}} must be two {column_types[[spec$type]]},
       the least and then the greatest."
    )
  }
  ends
}

# Numbers that a column may take, in `open`: some percentiles, and the steps
# next to each of `cuts` and `bounds` unless those lie in a gulf between them.
# All `codes` also has the `special` ones, which a row may only leave.
number_options <- function(spread, cuts, bounds, most = 21L) {
  special <- spread$values[special_values(spread$values)]
  real <- setdiff(spread$values, special)
  scale <- 10^spread$digits
  near <- c(outer(round(c(cuts, bounds) * scale), -1:1, `+`) / scale)
  gap <- findInterval(near, real)
  widths <- c(Inf, diff(real), Inf)
  inside <- widths[gap + 1L] <= max(sum(diff(real)) / 10, 2 / scale)
  open <- c(
    real[spread_rows(length(real), most)], near[inside],
    intersect(real, real[c(gap, gap + 1L)])
  )
  list(
    codes = sort(unique(c(open, special))), special = special,
    open = open[open >= max(bounds[1L], -Inf) & open <= min(bounds[2L], Inf)]
  )
}

# The commonest labels, and any that `named` or `bounds` holds. A blank is
# `special`.
label_options <- function(spread, spec, named, bounds, most = 30L) {
  labels <- as.character(decode_values(spread$values, spec))
  common <- rank(-as.double(spread$shares), ties.method = "first") <= most
  blank <- is_blank(labels)
  list(
    codes = as.double(spread$values[common | labels %in% c(named, bounds)]),
    special = spread$values[blank],
    open = spread$values[labels %in% (bounds %||% labels) & !blank]
  )
}

# NA for categories, missing values and ordered labels that have no place.
percentile_ranks <- function(values, spread, spec) {
  if (spec$type == "category" || length(spread$values) == 0L) {
    return(rep(NA_real_, length(values)))
  }
  if (spec$type == "logical") {
    return(values)
  }
  if (spec$type == "ordered") {
    shares <- replace(double(length(spec$levels)), spread$values, spread$shares)
    return((cumsum(shares) - shares / 2)[values])
  }
  if (length(spread$values) == 1L) {
    return(ifelse(is.na(values), NA_real_, 0.5))
  }
  stats::approx(
    spread$values, spread$ranks, values, rule = 2, ties = "ordered"
  )$y
}
