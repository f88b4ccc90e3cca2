# A lever is what one piece of advice changes: a column, or linked columns.
# It has a few `codes` to choose from, which part its values into
# pieces as cuts do, so that what a move gains is a table of pieces by codes.

# The levers of the rows `x`. Every column that `plan` tests is in one.
find_levers <- function(fit, x, plan, summary, allowed, to) {
  names <- union(names(plan$columns), model_columns(fit))
  held <- c(names(allowed$fixed), names[is_barred(fit, names)])
  if (is.null(summary$linked)) {
    held <- c(held, possible_dummies(summary, names))
  }
  sets <- Filter(\(set) any(set$names %in% names), summary$linked)
  limited <- c(held, names(allowed$direction), names(allowed$bounds))
  alone <- setdiff(names, unlist(lapply(sets, `[[`, "names")))
  levers <- c(
    lapply(alone, function(name) {
      spread <- if (!name %in% held) summary$spread[[name]]
      limits <- lapply(allowed, `[[`, name)
      column_lever(fit, x, name, spread, plan$columns[[name]], limits)
    }),
    lapply(sets, function(set) {
      linked_lever(fit, x, set, any(set$names %in% limited))
    })
  )
  backdrop <- if (!has_score_column(fit)) made_up_rows(fit, x, summary)
  lapply(levers, function(lever) {
    with_moves(lever, lever_worth(fit, lever, backdrop, summary, to))
  })
}

possible_dummies <- function(summary, names) {
  binary <- Filter(\(one) all(one$values %in% 0:1), summary$spread[names])
  if (length(binary) > 1L) {
    tell_user(c(
      "This fit does not know which of its 0/1 columns are dummies of one
       category, so none is changed.",
      i = "Give rows like the training rows as {.arg reference}."
    ))
    names(binary)
  }
}

# * `settings`: a matrix of what each code puts in each of the columns `names`.
# * `own`, `own_ranks`: each row's code and its percentile, if it has one.
# * `cuts`, `step`: where rules cut the column, and a number's least change.
column_lever <- function(fit, x, name, spread, cells, limits) {
  spec <- column_spec(fit, name)
  lever <- if (is.null(spread$digits)) {
    named <- if (!is.null(cells)) decode_values(cells$cuts, cells$spec)
    label_options(spread, spec, named, limits$bounds)
  } else {
    number_options(spread, as.double(cells$cuts), limits$bounds)
  }
  ranks <- function(codes) {
    percentile_ranks(replace(codes, codes %in% lever$special, NA), spread, spec)
  }
  own <- as.double(conformed_column(fit, x, name))
  if (spec$type == "ordered") {
    own[is.na(ranks(own))] <- NA
  }
  list(
    names = name, codes = lever$codes, open = lever$codes %in% lever$open,
    settings = cbind(lever$codes), ranks = ranks(lever$codes), own = own,
    own_ranks = ranks(own), direction = limits$direction,
    cuts = as.double(cells$cuts), step = 10^-(spread$digits %||% Inf)
  )
}

# A code is a row of the set's `settings`.
linked_lever <- function(fit, x, set, held) {
  codes <- seq_len(nrow(set$settings) * !held)
  own <- first_alike(Map(function(name, j) {
    c(set$settings[codes, j], as.double(conformed_column(fit, x, name)))
  }, set$names, seq_along(set$names)))
  own <- match(own[length(codes) + seq_len(nrow(x))], codes)
  blank <- Map(function(name, j) {
    is_blank(decode_values(set$settings[codes, j], column_spec(fit, name)))
  }, set$names, seq_along(set$names))
  list(
    names = set$names, codes = codes, open = !Reduce(`|`, blank),
    settings = set$settings[codes, , drop = FALSE], ranks = NA_real_ * codes,
    own = own, own_ranks = NA_real_ * own
  )
}

# Rows with the typical values of each class in turn, mixed without chance.
made_up_rows <- function(fit, x, summary, count = 24L) {
  rows <- take_rows(x, rep(1L, count * (nrow(x) > 0L)))
  class <- rep_len(seq_along(summary$typical), nrow(rows))
  names <- model_columns(fit)
  for (j in seq_along(names)) {
    shares <- (seq_along(class) * sqrt(j^2 + 1 + j %/% 2)) %% 1
    codes <- as.double(Map(function(typical, share) {
      usual <- typical[[names[[j]]]]
      at <- findInterval(share, cumsum(usual$shares)) + 1L
      c(usual$values, summary$spread[[names[[j]]]]$values, NA)[[at]]
    }, summary$typical[class], shares))
    rows <- with_codes(fit, rows, names[[j]], codes)
  }
  rows
}

# `x` with the lever's `choices` of code, where those are not 0.
pull_lever <- function(fit, x, lever, choices) {
  rows <- which(choices > 0L)
  for (j in seq_along(lever$names)[length(rows) > 0L]) {
    codes <- lever$settings[choices[rows], j]
    x <- with_codes(fit, x, lever$names[[j]], codes, rows)
  }
  x
}

# The mean lean to `to` with each code, and lastly with a gap if that is known.
lever_worth <- function(fit, lever, backdrop, summary, to) {
  typical <- lapply(summary$typical, `[[`, lever$names[[1L]])
  gaps <- vapply(typical, \(usual) anyNA(usual$values), NA)
  lever$settings <- rbind(lever$settings, if (any(gaps)) NA)
  count <- nrow(lever$settings)
  worth <- if (is.null(backdrop)) {
    Reduce(`+`, Map(function(name, j) {
      model <- summary$effects[[to]][[name]] %||% list(effects = c(0, 0))
      model$effects[effect_bins(lever$settings[, j], model)]
    }, lever$names, seq_along(lever$names)))
  } else if (any(lever$open)) {
    copies <- take_rows(backdrop, rep(seq_len(nrow(backdrop)), each = count))
    copies <- pull_lever(fit, copies, lever, rep_len(1:count, nrow(copies)))
    rowMeans(matrix(ask_black_box(fit, copies, to)$lean, count), na.rm = TRUE)
  }
  as.double(worth)[seq_len(length(lever$codes) + 1L)]
}

# Adds each row's `piece`, the `slope` of the lever's worth, and three matrices
# of pieces by codes: a move's `gain`, whether it is `allowed`, and its `span`.
with_moves <- function(lever, worth) {
  codes <- seq_along(lever$codes)
  worth[codes][is.na(worth[codes])] <- 0
  by_piece <- function(values, gap) {
    ends <- c(values[1L], values, rev(values)[1L])
    between <- (ends[-1L] + ends[-length(ends)]) / 2
    c(rbind(between, c(values, gap)))
  }
  from <- by_piece(lever$ranks, NA)
  start <- by_piece(worth[codes], worth[[length(worth)]])
  # A value of unknown worth may give way to any other.
  unknown <- is.na(start) | (is.na(from) & seq_along(from) %% 2L == 1L)
  start[unknown] <- min(worth[codes], Inf)
  gain <- outer(-start, worth[codes], `+`)
  way <- sign(2L * col(gain) - row(gain))
  real <- !is.na(lever$ranks)[col(gain)]
  helps <- function(side) rowSums(gain * (way == side & real)) > least_effect
  # A column that the black box ignores may still be one that a rule needs.
  ignored <- all(abs(gain) <= least_effect)
  ranked <- way > 0 & helps(1) | way < 0 & helps(-1) | way != 0 & ignored
  allowed <- ranked & !is.na(from) |
    is.na(from) & way != 0 & gain > -least_effect
  if (!is.null(lever$direction)) {
    wanted <- if (lever$direction == "increase") 1 else -1
    allowed <- allowed & way == wanted & !is.na(from)
  }
  centred <- lever$ranks - mean(lever$ranks, na.rm = TRUE)
  span <- abs(outer(from, lever$ranks, `-`))
  c(lever, list(
    piece = pieces_of(lever$own, lever$codes), gain = gain,
    allowed = allowed & lever$open[col(gain)],
    span = replace(span, is.na(span), 1),
    slope = sign(round(sum(centred * worth[codes], na.rm = TRUE), 6L))
  ))
}

# `choices`, with each that is a fraction short of a rule's cut moved that `way`
# onto it: 42.5 reads better than 42.5001.
onto_cuts <- function(lever, choices, way) {
  beside <- (choices + way) %in% which(lever$open & lever$codes %in% lever$cuts)
  gap <- abs(lever$codes[choices + way * beside] - lever$codes[choices])
  choices + way * (gap > 0 & gap < min(1.001 * lever$step, 0.5))
}

# What it costs each of `rows` to take its `choices` of code.
move_distances <- function(lever, rows, choices) {
  distances <- abs(lever$ranks[choices] - lever$own_ranks[rows])
  replace(distances, is.na(distances) & !is.na(choices), 1)
}
