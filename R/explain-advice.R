# Advice in words: each change, and how much further it may go.

most_bound_probes <- 6L

# Two matrices like `choices`: the `low` and `high` codes between which a change
# works. A column goes on the way that it moved, or both ways from a gap.
advice_ranges <- function(search, choices) {
  search$defer <- !has_score_column(search$fit)
  ranges <- lapply(c(low = -1L, high = 1L), function(side) {
    ends <- choices
    for (j in which(colSums(choices) > 0L)) {
      ends[, j] <- furthest_codes(search, choices, j, side)
    }
    ends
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

# Moves the lever `j` to one `side` in even steps, until the advice fails.
furthest_codes <- function(search, choices, j, side) {
  lever <- search$levers[[j]]
  codes <- which(lever$open & !is.na(lever$ranks))
  ends <- choices[, j]
  rows <- which(ends %in% codes)
  back <- side * (lever$codes[ends[rows]] - lever$own[rows]) < 0
  rows <- rows[is.na(lever$own_ranks[rows]) | !back]
  start <- match(ends, codes)
  room <- if (side > 0L) length(codes) - start else start - 1L
  for (share in seq_len(most_bound_probes) / most_bound_probes) {
    further <- codes[start[rows] + side * ceiling(share * room[rows])]
    new <- which(further != ends[rows])
    trial <- choices[rows[new], , drop = FALSE]
    trial[, j] <- further[new]
    failed <- new[!try_choices(search, rows[new], trial)$work]
    kept <- !seq_along(rows) %in% failed
    rows <- rows[kept]
    ends[rows] <- further[kept]
  }
  ends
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
