# Splits each column that a list tests into cells, within which no rule tells
# values apart. Values are numbers here, and labels are their codes.
#
# A column's `cuts` are the values that its conditions name. They part it into
# pieces: piece 2i is cut i, piece 2i - 1 lies just below it, and the last holds
# missing values. A cell is one or more pieces that meet the same rules.

most_explaining_steps <- 1e9

# A list and the table `x`, as the core reads them.
cell_plan <- function(rules, x) {
  rules <- plain_rules(rules)$rules
  conditions <- conditions_as_list(rules$conditions)[rules$members]
  tested <- rules$conditions$column[rules$members]
  owner <- member_rules(rules)
  columns <- Map(function(name, spec) {
    mine <- tested == name
    column_cells(conditions[mine], owner[mine], spec)
  }, names(rules$columns), rules$columns)
  outcomes <- c(as.integer(rules$class), NA)
  list(
    table = conform_columns(x, lapply(columns, `[[`, "spec"), warn = FALSE),
    rows = nrow(x), columns = columns, most_steps = most_explaining_steps,
    outcomes = replace(outcomes, is.na(outcomes), 0L)
  )
}

# * `spec`: with any labels that only a condition names, as its last levels.
# * `cell_at`: each piece's cell. `real` says which pieces can hold a value.
# * `ranked`: do the cells follow the order of the values? The first `widening`
#   cells may be joined. Later ones hold missing values, or have no rank.
# * `rules`, `met`: the rules that test the column, and a matrix of cells by
#   those rules.
column_cells <- function(conditions, owner, spec) {
  ops <- vapply(conditions, `[[`, "", "op")
  ranked <- spec$type != "category" && any(ops %in% bound_ops)
  values <- lapply(conditions, `[[`, "value")
  known <- length(spec$levels)
  if (has_levels(spec)) {
    spec$levels <- union(spec$levels, unlist(values))
  }
  values <- lapply(values, encode_values, spec)
  cuts <- sort(unique(c(
    double(), unlist(values), if (ranked) seq_along(spec$levels),
    if (spec$type == "logical") 0:1
  )))
  present <- 2L * length(cuts) + 1L
  top <- if (ranked && has_levels(spec)) 2L * known else present
  met <- rules_met(ops, lapply(values, match, cuts), owner, present, top)
  real <- real_pieces(cuts, spec, ranked)
  cell <- number_cells(met[real, , drop = FALSE], which(real) > top, ranked)
  list(
    spec = spec, cuts = cuts, named = cuts %in% unlist(values), real = real,
    ranked = ranked, cell_at = replace(rep(1L, length(real)), real, cell),
    widening = max(0L, cell[which(real) <= top]), rules = unique(owner),
    met = met[which(real)[!duplicated(cell)], , drop = FALSE]
  )
}

# A matrix of pieces by the rules that own the conditions.
rules_met <- function(ops, at, owner, present, top) {
  by_rule <- unname(split(seq_along(ops), owner))
  check_cells(rules = length(by_rule), `ranges of one column` = present)
  vapply(by_rule, function(own) {
    Reduce(`&`, Map(pieces_met, ops[own], at[own], present, top))
  }, logical(present + 1L))
}

# For a condition on the cuts numbered `at`. Pieces past `top` have no rank.
pieces_met <- function(op, at, present, top) {
  piece <- seq_len(present)
  met <- switch(op,
    missing = logical(present),
    present = piece > 0L,
    "in" = piece %in% (2L * at),
    "not in" = !piece %in% (2L * at),
    match.fun(op)(piece, 2L * at) & piece <= top
  )
  c(met, op == "missing")
}

# The last gap between labels stands for every label that no rule names.
real_pieces <- function(cuts, spec, ranked) {
  gaps <- if (has_levels(spec)) {
    c(rep(!ranked, length(cuts)), TRUE)
  } else if (spec$type == "logical") {
    logical(3L)
  } else {
    low <- c(-Inf, cuts)
    high <- c(cuts, Inf)
    middle <- low / 2 + high / 2
    low < high & (!is.finite(middle) | (low < middle & middle < high))
  }
  as.vector(rbind(gaps, TRUE))
}

# Equal rows of `met` share a number: if `ranked`, only while they are adjacent.
number_cells <- function(met, alone, ranked) {
  cell <- cumsum(alone)
  for (rule in seq_len(ncol(met))) {
    cell <- 2L * cell + met[, rule]
    cell <- match(cell, unique(cell))
  }
  if (ranked) cumsum(c(TRUE, diff(cell) != 0L)) else cell
}

# The piece of each of `values`.
pieces_of <- function(values, cuts) {
  below <- findInterval(values, cuts, left.open = TRUE)
  pieces <- below + findInterval(values, cuts) + 1L
  replace(pieces, is.na(pieces), 2L * length(cuts) + 2L)
}

# The cell of each of `codes`, which are those of `spec`.
cells_of <- function(codes, cells, spec = cells$spec) {
  if (!identical(spec$levels, cells$spec$levels)) {
    own <- encode_values(decode_values(codes, spec), cells$spec)
    codes <- replace(own, is.na(own) & !is.na(codes), Inf)
  }
  cells$cell_at[pieces_of(codes, cells$cuts)]
}

# The conditions that hold the cells `chosen` and no others: one, or two bounds.
cell_conditions <- function(name, cells, chosen) {
  condition <- function(op, at = NULL) {
    value <- if (!is.null(at)) decode_values(cells$cuts[at], cells$spec)
    list(new_condition(name, op, value))
  }
  real <- which(cells$real)
  inside <- real[cells$cell_at[real] %in% chosen]
  low <- min(inside)
  high <- max(inside)
  if (high == length(cells$real)) {
    return(condition("missing"))
  }
  if (length(inside) == length(real) - 1L) {
    return(condition("present"))
  }
  if (all(inside %% 2L == 0L) && (!cells$ranked || low == high)) {
    return(condition("in", inside %/% 2L))
  }
  if (!cells$ranked || chosen[[1L]] > cells$widening) {
    return(condition("not in", setdiff(seq_along(cells$cuts), inside / 2)))
  }
  capped <- max(chosen) < cells$widening
  # A bound is worded by a level that a rule names, as the next may be rare.
  unnamed <- function(piece) piece %% 2L == 0L && !cells$named[[piece %/% 2L]]
  low <- low - (low > 2L && unnamed(low))
  high <- high + (capped && unnamed(high))
  c(
    if (chosen[[1L]] > 1L || !capped) {
      condition(if (low %% 2L == 0L) ">=" else ">", low %/% 2L)
    },
    if (capped) condition(if (high %% 2L == 0L) "<=" else "<", (high + 1) %/% 2)
  )
}

# The core gives up on a row by throwing this.
within_step_limit <- function(search) {
  tryCatch(search, "std::overflow_error" = function(error) {
    stop_input(c(
      "The rules overlap in too many ways: an exact answer for one row takes
       more than {format_count(most_explaining_steps)} steps.",
      i = "Keep fewer rules with {.fn cut_rules}."
    ))
  })
}
