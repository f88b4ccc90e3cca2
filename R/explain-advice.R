# Advice in words: each change, and how much further it may go.

most_bound_probes <- 6L

# Two matrices like `choices`: the `low` and `high` codes between which a change
# works. A column goes on the way that it moved, or both ways from a gap.
advice_ranges <- function(search, choices) {
  search$defer <- !has_score_column(search$fit)
  ranges <- lapply(c(low = -1L, high = 1L), function(side) {
    furthest_codes(search, choices, side)
  })
  # Changes that may each go further need not work when all of them do.
  rows <- which(rowSums(ranges$low != ranges$high) > 1L)
  far <- ifelse(ranges$high != choices, ranges$high, ranges$low)
  failed <- rows[!try_choices(search, rows, far[rows, , drop = FALSE])$work]
  lapply(ranges, function(ends) {
    ends[failed, ] <- choices[failed, ]
    ends
  })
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

# For each of `rows`, codes in even steps from the one `chosen` to the end of
# that `side`. They are NA for a code with no rank, or on the way back.
bound_probes <- function(lever, rows, chosen, side) {
  codes <- which(lever$open & !is.na(lever$ranks))
  start <- match(chosen, codes)
  back <- side * (lever$codes[chosen] - lever$own[rows]) < 0
  start[!is.na(lever$own_ranks[rows]) & back] <- NA
  room <- if (side > 0L) length(codes) - start else start - 1L
  shares <- seq_len(most_bound_probes) / most_bound_probes
  codes[c(start + side * ceiling(outer(room, shares)))]
}

# What a column becomes, for codes from `low` to `high` around those `chosen`,
# which are 0 where a gap is filled.
range_words <- function(lever, chosen, low, high, spec) {
  text <- values_text(decode_values(lever$codes, spec), spec)
  bounds <- bound_words(c("<=", ">="), spec)
  key <- first_alike(list(chosen, low, high))
  words <- character(length(key))
  words[unique(key)] <- vapply(unique(key), function(i) {
    ends <- c(low[[i]], high[[i]])
    free <- ends == range(which(lever$open)) & ends != chosen[[i]]
    if (all(free)) {
      "any usual value"
    } else if (any(free)) {
      paste(bounds[free], text[ends[!free]])
    } else {
      paste("between", text[[low[[i]]]], "and", text[[high[[i]]]])
    }
  }, "")
  words[key]
}

# A sentence for each row that has changes.
advice_text <- function(search, choices, titles) {
  ranges <- advice_ranges(search, choices)
  text <- character(nrow(choices))
  verbs <- c("Lower", "Change", "Raise", "lower", "change", "raise")
  for (j in which(colSums(choices) > 0L)) {
    lever <- search$levers[[j]]
    for (name in lever$names) {
      spec <- column_spec(search$fit, name)
      from <- conformed_column(search$fit, search$x, name)
      to <- c(NA, lever$settings[, lever$names == name])[choices[, j] + 1L]
      rise <- sign(to - as.double(from))
      rows <- which(!is.na(to) & !rise %in% 0)
      target <- values_text(decode_values(to[rows], spec), spec)
      wide <- ranges$low[rows, j] < ranges$high[rows, j]
      some <- rows[wide]
      target[wide] <- range_words(
        lever, choices[some, j] * !is.na(lever$own_ranks[some]),
        ranges$low[some, j], ranges$high[some, j], spec
      )
      graded <- !is.na(lever$own_ranks[rows]) &
        spec$type %in% c("number", "ordered")
      later <- nzchar(text[rows])
      text[rows] <- paste0(
        text[rows], c("", ", and ")[1L + later],
        verbs[2L + replace(rise[rows], !graded, 0) + 3L * later], " ",
        titles[[name]], " from ",
        values_text(column_values(from[rows], spec), spec), " to ", target,
        recycle0 = TRUE
      )
    }
  }
  paste0(text, ".", recycle0 = TRUE)
}
