# A fit's predictors in a report: their use, their values, and their drift.

drift_limit <- 0.25

reported_columns <- function(fit) {
  setdiff(fit$layout$predictors, score_column_name(fit$black_box))
}

barred_columns <- function(fit) {
  names <- reported_columns(fit)
  names[is_barred(fit, names)]
}

# For each summarised `column`, the share `missing` in the table `x` and its
# population stability `index`. That is `clear` if chance cannot explain it.
column_drift <- function(fit, x) {
  known <- fit[["column_summary"]]$spread
  x <- read_table(fit$layout, x)$x
  names <- intersect(names(known), names(x))
  own <- sum(role_evidence(fit, roles, shown = FALSE)$rows)
  sizes <- c(min(most_summary_rows, own), nrow(x))
  figures <- vapply(names, function(name) {
    shares <- drift_shares(known[[name]], x[[name]])
    # Half a row keeps an empty bin from counting without end.
    shares <- pmax(shares, 0.5 / min(sizes))
    index <- sum((shares %*% c(-1, 1)) * log(shares[, 2L] / shares[, 1L]))
    chance <- stats::qchisq(0.999, nrow(shares) - 1L) * sum(1 / sizes)
    c(mean(is.na(x[[name]])), index, index > chance)
  }, double(3L))
  new_table(list(
    column = names, missing = unname(figures[1L, ]),
    index = unname(figures[2L, ]), clear = unname(figures[3L, ] > 0)
  ))
}

# A matrix of bins by the fit's rows and the new `column`. Numbers are cut near
# the deciles, and gaps have a bin of their own.
drift_shares <- function(known, column) {
  codes <- as.double(unclass(column[!is.na(column)]))
  if (is.null(known$ranks)) {
    old <- c(known$shares, max(0, 1 - sum(known$shares)))
    bins <- match(codes, known$values, length(old))
  } else {
    up_to <- cumsum(known$shares)
    ends <- which(!duplicated(floor(10 * up_to + 1e-9)) & up_to >= 0.1 - 1e-9)
    ends <- ends[ends < length(up_to)]
    old <- diff(c(0, up_to[ends], 1))
    bins <- findInterval(codes, known$values[ends], left.open = TRUE) + 1L
  }
  cbind(
    c(old * (1 - known$missing), known$missing),
    c(tabulate(bins, length(old)), sum(is.na(column))) / length(column)
  )
}

spread_text <- function(known, spec) {
  if (length(known$values) == 0L) {
    return("-")
  }
  if (is.null(known$ranks)) {
    top <- which.max(known$shares)
    value <- known$values[[top]]
    label <- if (has_levels(spec)) spec$levels[[value]] else format(value > 0)
    share <- format_share(known$shares[[top]])
    return(paste0(encodeString(label), " (", share, ")"))
  }
  at <- findInterval(c(0.5, 0.05, 0.95) - 1e-9, cumsum(known$shares)) + 1L
  values <- format_value(known$values[at], spec)
  sprintf("%s (%s to %s)", values[[1L]], values[[2L]], values[[3L]])
}

# Of many columns, those of the rules and those that drift come first.
display_columns <- function(summary, most = 40L) {
  fit <- summary$fit
  rules <- as_rule_set(fit)
  names <- reported_columns(fit)
  drift <- summary[["drift"]]
  tested <- split(member_rules(rules), rules$conditions$column[rules$members])
  index <- c(drift$index, NA)[match(names, drift$column, NROW(drift) + 1L)]
  kept <- sort(utils::head(order(!names %in% names(tested), -index), most))
  shown <- names[kept]
  known <- fit[["column_summary"]]$spread
  each <- \(f) vapply(shown, f, "", USE.NAMES = FALSE)
  titles <- column_words(shown, summary$wording)
  labelled <- titles != format_name(shown)
  titles[labelled] <- paste0(titles, " (", format_name(shown), ")")[labelled]
  uses <- each(\(name) toString(unique(tested[[name]]) %||% "none"))
  list(
    labels = list(
      predictor = titles,
      rules = replace(uses, shown %in% barred_columns(fit), "barred"),
      `typical value` = each(function(name) {
        spread_text(known[[name]], column_spec(fit, name))
      })
    ),
    figures = c(
      list(missing = each(\(name) format_share(known[[name]]$missing %||% NA))),
      if (!is.null(drift)) {
        list(
          `missing, new rows` =
            format_share(drift$missing[match(shown, drift$column)]),
          PSI = format_decimals(3L)(index[kept])
        )
      }
    ),
    notes = paste(collapse = " ", c(
      if (length(names) > most) {
        paste0("These are ", most, " of ", format_count(length(names)), ".")
      },
      "Typical is the rounded median of the fit's rows, with their 5th and",
      "95th percentiles, or the commonest category. No row is weighted here.",
      if (!is.null(drift)) {
        paste0(
          "PSI is the population stability index of the new rows against ",
          "those. Above ", drift_limit, " is commonly read as a large shift."
        )
      },
      if (length(barred_columns(fit)) > 0L) {
        "The black box, which the rules imitate, may use a barred predictor."
      }
    ))
  )
}
