# The search for advice. `choices` is a matrix of rows by levers, of each one's
# new code by its place, or 0 for no change. A `search` holds the `fit`, its
# `rules`, their `plan`, the rows `x`, their `levers`, the class `to`, the class
# to lean `toward` on the way there, and the `most` changes.

most_advice_steps <- 16L
# What a step is taken to cost beside its distance, in a column that has already
# changed and in a new one. Few and large changes make better advice.
step_costs <- c(0.1, 0.3)

# `choices`, with NA for rows that have no way. A rule is sought first, and then
# any row that no rule keeps from the black box.
find_advice <- function(search) {
  choices <- matrix(NA_integer_, nrow(search$x), length(search$levers))
  for (defer in c(FALSE, if (!has_score_column(search$fit)) TRUE)) {
    rows <- which(is.na(choices[, 1L]))
    if (length(rows) == 0L) break
    search$defer <- defer
    edge <- nearest_choices(search, rows)
    rows <- rows[edge$found]
    # A step may pass right over a middle band, and be taken back into it.
    choices[rows, ] <- win_over(
      c(search, past = TRUE), rows, edge$choices[edge$found, , drop = FALSE]
    )
    if (search$toward != search$to) {
      rows <- rows[!is.na(choices[rows, 1L])]
      work <- try_choices(search, rows, choices[rows, , drop = FALSE])$work
      choices[rows[!work], ] <- NA
    }
  }
  choices
}

# What becomes of `rows` with their `choices`: does the list let them `pass`,
# what is the black box's `lean`, and do the two make the advice `work`?
try_choices <- function(search, rows, choices) {
  x <- take_rows(search$x, rows)
  for (j in which(colSums(choices) > 0L)) {
    x <- pull_lever(search$fit, x, search$levers[[j]], choices[, j])
  }
  class <- search$rules$class[first_rules(search$rules, x, NA_integer_)]
  pass <- as.integer(class) %in% c(search$to, if (search$defer) NA)
  answer <- ask_black_box(search$fit, x, search$toward)
  last <- if (isTRUE(search$past)) search$toward else search$to
  agrees <- reaches(answer$decided, search$to, last) %in% TRUE
  work <- pass & (agrees | has_score_column(search$fit))
  c(answer, list(pass = pass, work = work))
}

# The exact least change that the list lets pass, where one is `found`.
nearest_choices <- function(search, rows) {
  plan <- search$plan
  tested <- which(vapply(search$levers, function(lever) {
    any(lever$names %in% names(plan$columns))
  }, NA))
  columns <- lapply(search$levers[tested], lever_cells, search, rows)
  plan$outcomes[plan$outcomes == 0L & search$defer] <- search$to
  plan[c("rows", "columns", "table")] <- list(
    length(rows), columns, lapply(columns, `[[`, "own")
  )
  way <- within_step_limit(find_recourse_cpp(
    plan, lapply(columns, `[[`, "costs"), search$to, search$most,
    engine_options()
  ))
  choices <- matrix(0L, length(rows), length(search$levers))
  for (j in seq_along(tested)) {
    moved <- which(way$cells[, j] > 0L)
    at <- cbind(moved, way$cells[moved, j])
    choices[moved, tested[[j]]] <- columns[[j]]$entries[at]
  }
  list(found = way$found, choices = choices)
}

# A lever as one column of a plan. Each of `rows` has its `own` cell, and for
# every cell the code by which it enters and what that costs.
lever_cells <- function(lever, search, rows) {
  plan <- search$plan
  columns <- plan$columns[intersect(lever$names, names(plan$columns))]
  parts <- Map(function(name, cells) {
    codes <- lever$settings[, match(name, lever$names)]
    c(
      cells_of(codes, cells, column_spec(search$fit, name)),
      cells_of(as.double(plan$table[[name]])[rows], cells)
    )
  }, names(columns), columns)
  cell <- first_alike(parts)
  cell <- match(cell, unique(cell))
  first <- which(!duplicated(cell))
  rules <- unique(unlist(lapply(columns, `[[`, "rules")))
  met <- matrix(TRUE, length(first), length(rules))
  for (name in names(columns)) {
    at <- match(columns[[name]]$rules, rules)
    met[, at] <- met[, at] & columns[[name]]$met[parts[[name]][first], ]
  }
  codes <- seq_along(lever$codes)
  merit <- entry_merits(lever)
  entries <- vapply(seq_along(first), function(one) {
    best_codes(merit, lever$allowed & (cell[codes] == one)[col(merit)])
  }, integer(nrow(merit)))[lever$piece[rows], , drop = FALSE]
  list(
    own = cell[length(codes) + seq_along(rows)], cuts = seq_along(first),
    cell_at = c(rep(seq_along(first), each = 2L), 1L, 1L), rules = rules,
    met = met, entries = entries, costs = move_distances(lever, rows, entries)
  )
}

# A row enters a cell at its near edge. One without a rank enters at the worse
# edge, so that its advice is a bound too, or else at the best category.
entry_merits <- function(lever) {
  gain <- lever$gain
  if (all(is.na(lever$ranks))) {
    return(gain)
  }
  merit <- -abs(2 * col(gain) - row(gain))
  usual <- -lever$slope * lever$ranks - abs(lever$ranks - 0.5) / 2
  unranked <- c(2L * which(is.na(lever$ranks)), nrow(gain))
  merit[unranked, ] <- rep(usual, each = length(unranked))
  merit
}

# For each piece, the allowed code of most merit, or NA.
best_codes <- function(merit, allowed) {
  best <- max.col(cbind(-Inf, replace(merit, !allowed, -Inf)), "first") - 1L
  replace(best, best == 0L, NA)
}

# Where the black box refuses `choices`, takes the step that promises most for
# its cost, until it agrees. A step that does not help this row is taken back,
# and that lever is left alone. As a last resort all are pulled at once, since
# some help only together. NA for rows that are still refused.
win_over <- function(search, rows, choices) {
  now <- try_choices(search, rows, choices)
  refused <- which(!now$work)
  spent <- array(FALSE, dim(choices))
  open <- refused
  for (turn in seq_len(most_advice_steps)) {
    trial <- choices[open, , drop = FALSE]
    step <- best_steps(search, rows[open], trial, spent[open, , drop = FALSE])
    able <- which(step$lever > 0L)
    if (length(able) == 0L) break
    trial[cbind(able, step$lever[able])] <- step$code[able]
    trial <- trial[able, , drop = FALSE]
    open <- open[able]
    after <- try_choices(search, rows[open], trial)
    helped <- after$lean > now$lean[open] + least_effect
    # Classes alone show no progress until the last step.
    kept <- after$pass & (helped %in% TRUE | after$work | !after$graded)
    spent[cbind(open, step$lever[able])[!kept, , drop = FALSE]] <- TRUE
    choices[open[kept], ] <- trial[kept, ]
    now$lean[open[kept]] <- after$lean[kept]
    now$work[open] <- after$work
    open <- open[!after$work]
  }
  lost <- which(!now$work & search$defer)
  trial <- best_choices(search, rows[lost], choices[lost, , drop = FALSE])
  choices[lost, ] <- trial
  now$work[lost] <- try_choices(search, rows[lost], trial)$work
  won <- refused[now$work[refused]]
  for (j in which(colSums(choices[won, , drop = FALSE]) > 0L)) {
    some <- won[choices[won, j] > 0L]
    choices[some, j] <- ease_off(
      search, rows[some], choices[some, , drop = FALSE], j
    )
  }
  choices[!now$work | rowSums(choices > 0L) > search$most, ] <- NA
  choices
}

# `choices`, with every lever at the allowed code that gains most, if any does.
best_choices <- function(search, rows, choices) {
  for (j in seq_along(search$levers)) {
    lever <- search$levers[[j]]
    useful <- lever$allowed & lever$gain > least_effect
    best <- best_codes(lever$gain, useful)[lever$piece[rows]]
    choices[!is.na(best), j] <- best[!is.na(best)]
  }
  choices
}

# Steps are long, and later ones may make earlier ones needless. So this takes
# the lever `j` back as far as the advice works: all the way, or by halving.
ease_off <- function(search, rows, choices, j) {
  lever <- search$levers[[j]]
  works <- function(at, codes) {
    trial <- choices[at, , drop = FALSE]
    trial[, j] <- codes
    try_choices(search, rows[at], trial)$work
  }
  needed <- !works(seq_along(rows), 0L)
  codes <- which(lever$open)
  good <- match(choices[, j], codes)
  # The place of the row's own value, or the next on the side away from `good`.
  own <- pieces_of(lever$own[rows], lever$codes[codes]) / 2
  bad <- ifelse(own < good, floor(own), ceiling(own))
  repeat {
    at <- which(needed & !is.na(lever$own_ranks[rows]) & abs(good - bad) > 1L)
    if (length(at) == 0L) break
    middle <- (good[at] + bad[at]) %/% 2L
    work <- works(at, codes[middle])
    good[at[work]] <- middle[work]
    bad[at[!work]] <- middle[!work]
  }
  good <- codes[good]
  at <- which(needed & !is.na(lever$own_ranks[rows]))
  way <- ifelse(lever$codes[good[at]] > lever$own[rows[at]], 1L, -1L)
  rounder <- replace(good, at, onto_cuts(lever, good[at], way))
  at <- which(rounder != good)
  if (length(at) > 0L) {
    at <- at[works(at, rounder[at])]
  }
  replace(good, at, rounder[at]) * needed
}

# For each of `rows`, the `lever` to pull next, or 0, and its `code`.
best_steps <- function(search, rows, choices, spent) {
  step <- list(lever = integer(length(rows)), code = integer(length(rows)))
  best <- double(length(rows))
  full <- rowSums(choices > 0L) >= search$most
  for (j in seq_along(search$levers)) {
    lever <- search$levers[[j]]
    gains <- lever$gain > least_effect & lever$open[col(lever$gain)]
    useful <- lever$allowed & gains
    if (!any(useful)) next
    # Near a peak, going on harms on average, and yet one more step may help.
    useful <- useful | gains & rowSums(useful) == 0L
    merit <- do.call(rbind, lapply(step_costs, function(cost) {
      lever$gain / (lever$span + cost)
    }))
    codes <- best_codes(merit, rbind(useful, useful))
    new <- choices[, j] == 0L
    piece <- lever$piece[rows]
    at <- 2L * choices[, j] + new * (nrow(useful) + piece)
    promise <- merit[cbind(seq_along(codes), codes)][at]
    better <- which(promise > best & !spent[, j] & !(new & full))
    better <- better[lever$allowed[cbind(piece[better], codes[at[better]])]]
    best[better] <- promise[better]
    step$lever[better] <- j
    step$code[better] <- codes[at[better]]
  }
  step
}
