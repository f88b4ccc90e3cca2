# Advice in words: each change, and how much further it may go.

most_bound_probes <- 6L

# Two matrices like `choices`: the `low` and `high` codes between which a change
# works. A value goes on the way that it moved, to the end or not at all, since
# a limit on improving helps nobody. From a gap it goes both ways.
advice_ranges <- function(search, choices) {
  ranges <- lapply(c(low = -1L, high = 1L), function(side) {
    furthest_codes(search, choices, side)
  })
  far <- choices
  ranked <- array(FALSE, dim(choices))
  for (j in which(colSums(choices) > 0L)) {
    lever <- search$levers[[j]]
    ranked[, j] <- !is.na(lever$own_ranks)
    for (side in 1:2) {
      end <- range(which(lever$open))[[side]]
      free <- ranked[, j] & ranges[[side]][, j] == end & choices[, j] != end
      far[free, j] <- end
    }
  }
  # Changes that may each go further need not work when all of them do.
  rows <- which(rowSums(far != choices) > 1L)
  failed <- rows[!try_choices(search, rows, far[rows, , drop = FALSE])$work]
  far[failed, ] <- choices[failed, ]
  list(
    low = ifelse(ranked, pmin(far, choices), ranges$low),
    high = ifelse(ranked, pmax(far, choices), ranges$high)
  )
}

# Moves each changed lever by itself to one `side`, until the advice fails. All
# go in step, since each call of the black box has a fixed cost.
furthest_codes <- function(search, choices, side) {
  at <- which(choices > 0L, arr.ind = TRUE)
  probes <- matrix(NA_integer_, nrow(at), most_bound_probes)
  for (some in split(seq_len(nrow(at)), at[, 2L])) {
    rows <- at[some, 1L]
    j <- at[some[[1L]], 2L]
    lever <- search$levers[[j]]
    probes[some, ] <- bound_probes(lever, rows, choices[rows, j], side)
  }
  ends <- choices[at]
  for (step in seq_len(most_bound_probes)) {
    new <- which(probes[, step] != ends)
    trial <- choices[at[new, 1L], , drop = FALSE]
    trial[cbind(seq_along(new), at[new, 2L])] <- probes[new, step]
    work <- try_choices(search, at[new, 1L], trial)$work
    ends[new[work]] <- probes[new[work], step]
    probes[new[!work], ] <- NA
  }
  replace(choices, at, ends)
}

# For each of `rows`, codes from the one `chosen` to the end of that `side`.
# After a move they are closest at first, where the advice has least to spare.
# They are NA for a code with no rank, or on the way back.
bound_probes <- function(lever, rows, chosen, side) {
  codes <- which(lever$open & !is.na(lever$ranks))
  start <- match(chosen, codes)
  back <- side * (lever$codes[chosen] - lever$own[rows]) < 0
  start[!is.na(lever$own_ranks[rows]) & back] <- NA
  room <- if (side > 0L) length(codes) - start else start - 1L
  powers <- 1 + !is.na(lever$own_ranks[rows])
  shares <- seq_len(most_bound_probes) / most_bound_probes
  codes[c(start + side * ceiling(room * t(outer(shares, powers, `^`))))]
}

# Each of a lever's codes as a `bound`, `lower` or not, and as a `point`. A code
# one step past a rule's cut is worded by the cut, as the rule is, unless it is
# a whole number.
edge_words <- function(lever, spec, lower) {
  cuts <- if (lower) lever$cuts else rev(-lever$cuts)
  codes <- if (lower) lever$codes else -lever$codes
  cut <- c(NA, cuts)[findInterval(codes, cuts) + 1L]
  strict <- (cut < codes & codes - cut < 1.001 * lever$step) %in% TRUE
  strict <- strict & !(spec$type == "number" && lever$step == 1)
  edges <- ifelse(strict, if (lower) cut else -cut, lever$codes)
  text <- values_text(decode_values(edges, spec), spec)
  ops <- if (lower) c(">=", ">") else c("<=", "<")
  bound <- paste(bound_words(ops, spec)[1L + strict], text)
  list(bound = bound, point = ifelse(strict, paste("just", bound), text))
}

# "Raise x from 1 to at least 2", for `rows` whose value has a rank.
move_words <- function(lever, rows, chosen, wide, title, spec) {
  from <- lever$own[rows]
  to <- lever$codes[chosen]
  up <- to > from
  words <- unlist(use.names = FALSE, lapply(c(TRUE, FALSE), function(lower) {
    edge_words(lever, spec, lower)[c("point", "bound")]
  }))
  target <- words[chosen + length(lever$codes) * (wide + 2L * !up)]
  # Rounding must not carry a value up to its target.
  shown <- round_for_reading(from, spec)
  shown <- ifelse(abs(to - shown) > abs(to - from) / 2, shown, from)
  verb <- if (spec$type %in% c("number", "ordered")) {
    c("Lower ", "Raise ")[1L + up]
  } else {
    "Change "
  }
  paste0(
    verb, title, " from ", values_text(decode_values(shown, spec), spec),
    " to ", target, recycle0 = TRUE
  )
}

# What a value must be once it is supplied, or "" if any will do. Of two limits,
# one is left unsaid if the black box minds passing it less than half as much.
needed_range <- function(lever, chosen, low, high, spec) {
  open <- which(lever$open)
  worth <- lever$gain[1L, ]
  lower <- edge_words(lever, spec, TRUE)$bound
  lower <- lower[pmin(onto_cuts(lever, low, 1L), chosen)]
  upper <- edge_words(lever, spec, FALSE)$bound
  upper <- upper[pmax(onto_cuts(lever, high, -1L), chosen)]
  key <- first_alike(list(chosen, low, high))
  words <- character(length(key))
  words[unique(key)] <- vapply(unique(key), function(i) {
    beyond <- list(open[open < low[[i]]], open[open > high[[i]]])
    harm <- vapply(beyond, function(codes) {
      max(0, max(worth[low[[i]]:high[[i]]]) - worth[codes])
    }, 0)
    said <- lengths(beyond) > 0L & harm >= max(harm) / 2
    paste(c(lower[[i]], upper[[i]])[said], collapse = " and ")
  }, "")
  words[key]
}

# The same for labels, each of which is tried in the lever `j`.
needed_labels <- function(search, rows, choices, j, spec) {
  lever <- search$levers[[j]]
  open <- which(lever$open)
  copies <- rep(rows, each = length(open))
  trial <- choices[copies, , drop = FALSE]
  trial[, j] <- open
  work <- matrix(try_choices(search, copies, trial)$work, length(open))
  values <- decode_values(lever$codes, spec)
  labels <- values_text(values[open], spec)
  apply(work, 2L, function(works) {
    listed <- paste0(if (sum(works) > 1L) "one of ", toString(labels[works]))
    if (all(works) && all(lever$open | is_blank(values))) "" else listed
  })
}

# For `rows` that change in the column `name` of lever `j`, a sentence each.
change_words <- function(search, rows, choices, ranges, j, name, title) {
  lever <- search$levers[[j]]
  spec <- column_spec(search$fit, name)
  own <- column_values(conformed_column(search$fit, search$x, name)[rows], spec)
  low <- ranges$low[rows, j]
  high <- ranges$high[rows, j]
  words <- character(length(rows))
  moves <- !is.na(lever$own_ranks[rows]) & spec$type != "logical"
  if (any(moves)) {
    words[moves] <- move_words(
      lever, rows[moves], choices[rows[moves], j], (low < high)[moves], title,
      spec
    )
  }
  rest <- which(!moves)
  codes <- lever$settings[choices[rows[rest], j], lever$names == name]
  target <- values_text(decode_values(codes, spec), spec)
  from <- values_text(round_for_reading(own[rest], spec), spec)
  words[rest] <- paste("Change", title, "from", from, "to", target)
  # A gap, or a code that stands for one, is not for its owner to choose.
  amounts <- !all(is.na(lever$ranks)) && spec$type != "logical"
  gaps <- is.na(own[rest]) | is_blank(own[rest]) | amounts
  at <- rest[gaps]
  if (length(at) > 0L) {
    needed <- if (amounts) {
      needed_range(lever, choices[rows[at], j], low[at], high[at], spec)
    } else if (length(lever$names) == 1L) {
      needed_labels(search, rows[at], choices, j, spec)
    } else {
      target[gaps]
    }
    words[at] <- paste0(
      "Supply ", title,
      ifelse(is.na(own[at]), "", paste0(" (now ", from[gaps], ")")),
      ifelse(nzchar(needed), ", which must be ", ""), needed
    )
  }
  words
}

# For each row, a sentence for each change.
advice_text <- function(search, choices, titles) {
  search$defer <- !has_score_column(search$fit)
  ranges <- advice_ranges(search, choices)
  text <- character(nrow(choices))
  for (j in which(colSums(choices) > 0L)) {
    lever <- search$levers[[j]]
    for (name in lever$names) {
      from <- as.double(conformed_column(search$fit, search$x, name))
      to <- c(NA, lever$settings[, lever$names == name])[choices[, j] + 1L]
      rows <- which(!is.na(to) & !(to - from) %in% 0)
      text[rows] <- paste0(
        text[rows], c("", " ")[1L + nzchar(text[rows])],
        change_words(search, rows, choices, ranges, j, name, titles[[name]]),
        "."
      )
    }
  }
  text
}
