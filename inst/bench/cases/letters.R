# Are letters true, and does advice work? Under the lender's protocol, judged by
# the booster itself and by nothing that the package works out.

# A reason is false if 100 values from approved rows, put in its column, raise
# the mean log odds of the event by more than 0.02 or do not move them at all.
false_reasons <- function(case, rows, columns, approved) {
  log_odds <- function(x) stats::predict(case$booster, x, outputmargin = TRUE)
  own <- log_odds(rows)
  false <- logical(length(columns))
  for (name in unique(columns)) {
    at <- which(columns == name)
    copies <- rows[rep(at, each = 100L), ]
    values <- approved[[name]][sample.int(nrow(approved), 100L, TRUE)]
    copies[[name]] <- rep(values, length(at))
    rises <- matrix(log_odds(copies) - rep(own[at], each = 100L), 100L)
    false[at] <- colMeans(rises) > 0.02 | colSums(rises != 0) == 0L
  }
  false
}

# The advised rows, with each column whose advice gives a bound, or asks for a
# value, drawn from the `real` rows' values that its words allow.
within_advice <- function(way, real) {
  tests <- list("at most" = `<=`, below = `<`, above = `>`, "at least" = `>=`)
  bound <- "(at most|below|above|at least) (-?[0-9.e-]*[0-9])"
  for (name in names(Filter(is.numeric, real))) {
    said <- regmatches(way$.advice, regexec(paste0(
      "(?:(?:Lower|Raise) \\Q", name, "\\E from \\S+ to |Supply \\Q", name,
      "\\E(?: \\(now \\S+\\))?(?:, which must be )?)",
      "(?:", bound, "(?: and ", bound, ")?)?\\.(?: |$)"
    ), way$.advice, perl = TRUE))
    for (row in which(lengths(said) > 0L)) {
      inside <- which(!is.na(real[[name]]))
      for (at in c(2L, 4L)[nzchar(said[[row]][c(2L, 4L)])]) {
        test <- tests[[said[[row]][[at]]]]
        edge <- as.double(said[[row]][[at + 1L]])
        inside <- inside[test(real[[name]][inside], edge)]
      }
      values <- c(way[[name]][[row]], real[[name]][inside])
      way[[name]][[row]] <- values[[sample.int(length(values), 1L)]]
    }
  }
  way[names(real)]
}

letter_figures <- function(fit, case, most_letters = 150L) {
  set.seed(1)
  flagged <- quietly(stats::predict(fit, case$test)) == case$event
  declined <- case$test[flagged, ]
  why <- quietly(partialrules::principal_reasons(fit, declined))
  why <- why[!is.na(why$column), ]
  read <- why[why$row <= most_letters, ]
  false <- false_reasons(
    case, declined[read$row, ], read$column, case$test[!flagged, ]
  )
  to <- setdiff(levels(case$y), case$event)
  way <- quietly(partialrules::recourse(fit, declined, to))
  way <- way[!is.na(way$.changes), ]
  honoured <- function(advised) {
    mean(stats::predict(case$booster, advised) <= case$threshold &
           quietly(stats::predict(fit, advised)) == to)
  }
  c(
    false_letters = mean(tapply(false, read$row, any)),
    with_reason = length(unique(why$row)) / nrow(declined),
    complete = mean(why$complete[why$rank == 1L]),
    honoured = honoured(way[names(declined)]),
    honoured_within = honoured(within_advice(way, case$test)),
    with_advice = nrow(way) / nrow(declined),
    advice_by_rule = mean(!is.na(way$.rule)), changes = mean(way$.changes)
  )
}

# CPU time over that of SHAP values, for declined rows drawn with replacement.
letter_times <- function(fit, case, count = 20000L) {
  set.seed(1)
  found <- quietly(partialrules::augment(fit, case$test))
  declined <- found$.pred_class == case$event
  to <- setdiff(levels(case$y), case$event)
  seconds <- function(call) sum(system.time(quietly(call))[1:2])
  draw <- \(rows) case$test[rows[sample.int(length(rows), count, TRUE)], ]
  mix <- draw(which(declined))
  ruled <- which(declined & !is.na(found$.rule))
  ruled <- if (length(ruled) > 0L) draw(ruled)
  c(
    reasons = seconds(partialrules::principal_reasons(fit, mix)),
    rule_reasons = if (is.null(ruled)) {
      NA
    } else {
      seconds(partialrules::principal_reasons(fit, ruled))
    },
    recourse = seconds(partialrules::recourse(fit, mix, to))
  ) / seconds(stats::predict(case$booster, mix, predcontrib = TRUE))
}

over_lenders <- function(data_dir, figures) {
  set_rows(do.call(rbind, lapply(decision_sets(data_dir), function(data) {
    case <- lender_case(data)
    figures(lender_fit(case), case)
  })))
}

bench_letters <- function(data_dir) {
  over_lenders(data_dir, letter_figures)
}

bench_letter_times <- function(data_dir) {
  before <- options(partialrules.threads = 1L)
  on.exit(options(before))
  over_lenders(data_dir, letter_times)
}
