# The certified cut. Prefixes are tested in order, each by an upper confidence
# bound on its loss, and testing stops at the first failure. A wrong certificate
# then needs the first unsafe prefix to pass, so no correction for the number of
# prefixes is due.

certify_losses <- function(rules, sample, settings) {
  risk <- 1 - settings$confidence
  first <- first_rules(rules, sample$x, settings$control)
  costs <- cost_matrix(settings)
  truth <- as.integer(sample$truth)
  change <- costs[cbind(truth, as.integer(rules$class)[first])] -
    costs[cbind(truth, as.integer(sample$class))]
  bound <- function(prefix, times = 1) {
    changes <- ifelse(first <= prefix, change, 0)
    if (has_plain_loss(sample, settings)) {
      counts <- times * c(sum(changes > 0), sum(changes < 0), length(changes))
      return(paired_bound(counts[[1L]], counts[[2L]], counts[[3L]], risk))
    }
    betting_bound(
      changes,
      sample_weights(sample),
      cost_range(costs),
      risk,
      times
    )
  }
  losses <- list(loss = cummax(c(0, vapply(seq_along(rules$sizes), bound, 0))))
  if (length(rules) > 0L && losses$loss[[2L]] > settings$max_loss) {
    times <- 2^seq(0.125, 14, by = 0.125)
    enough <- Find(function(times) bound(1L, times) <= settings$max_loss, times)
    losses$rows_needed <- signif((enough %||% Inf) * length(first), 2L)
  }
  losses
}

has_plain_loss <- function(sample, settings) {
  is.null(settings$costs) && length(unique(sample$weights)) <= 1L
}

# An exact upper bound on P(worse) - P(better) from `rows` paired trials. That
# loss is q (2 t - 1), with q the chance that a pair differs and t the chance
# that it is then worse. Given the number that differ, the two Clopper-Pearson
# bounds fail independently, so their risks multiply out to `risk`.
paired_bound <- function(worse, better, rows, risk) {
  differ <- worse + better
  risk_q <- risk / 3
  risk_t <- 1 - (1 - risk) / (1 - risk_q)
  lean <- 2 * stats::qbeta(1 - risk_t, worse + 1, better) - 1
  pmax(0, lean) * stats::qbeta(1 - risk_q, differ + 1, rows - differ)
}

# An upper bound on the weighted mean of `changes`, none above `most`, by
# betting (Waudby-Smith and Ramdas, 2024). If the mean were at least m, a bet of
# any fixed share on each w (m - change) could not expect to gain, nor could a
# mix of such bets; by Markov's inequality it grows 1 / risk times with at most
# that risk. No weight to come may exceed the largest seen.
betting_bound <- function(changes, weights, most, risk, times = 1) {
  weights <- weights / max(weights)
  stakes <- c(0.99, 0.75, 2^-seq(1, 8, by = 0.5))
  cells <- rowsum(
    rep(times, length(changes)),
    group <- first_equal_pair(changes, weights)
  )
  kept <- sort(unique(group))
  log_wealth <- function(mean) {
    odds <- weights[kept] * (mean - changes[kept]) / most
    growth <- crossprod(cells, log1p(outer(odds, stakes)))
    max(growth) + log(mean(exp(growth - max(growth)))) + log(risk)
  }
  if (log_wealth(0) >= 0) {
    return(0)
  }
  if (log_wealth(most) < 0) {
    return(most)
  }
  precision <- most * 1e-9
  stats::uniroot(log_wealth, c(0, most), tol = precision)$root + precision
}

first_equal_pair <- function(a, b) {
  pairs <- complex(real = a, imaginary = b)
  match(pairs, pairs)
}

# The bounds that the validation rows can be expected to give, worked out from
# the training rows alone, so that the list is fixed before it is tested.
forecast_bounds <- function(search, validation, settings) {
  weights <- sample_weights(validation)
  rows <- sum(weights)^2 / sum(weights^2)
  swing <- cost_range(cost_matrix(settings))
  # The betting bound is as wide as the exact one at a tenth of the risk.
  risk <- (1 - settings$confidence) /
    if (has_plain_loss(validation, settings)) 1 else 10
  function(rules) {
    path <- regret_path(rules, search)
    differ <- rows *
      path$running(search$class[path$decided[, 1L]] != path$decided[, 2L])
    # Half a standard error of room makes passing likelier than not.
    lead <- pmax(-differ, pmin(differ, rows * path$loss + sqrt(differ) / 2))
    bound <- paired_bound((differ + lead) / 2, (differ - lead) / 2, rows, risk)
    # Where nothing could pass, the list is chosen as if one sure rule could.
    slack <- max(0, paired_bound(0, 0, rows, risk) * swing - settings$max_loss)
    list(
      coverage = path$coverage,
      loss = cummax(c(0, swing * bound[-1L] - 1.5 * slack))
    )
  }
}

certificate_text <- function(fit) {
  settings <- fit$settings
  if (is.null(settings$confidence)) {
    return(NULL)
  }
  rows <- count_text(sum(fit$counts$validation$rows), "validation row")
  level <- paste0(format_number(signif(100 * settings$confidence, 10L)), "%")
  if (fit$losses$loss[[fit$cut + 1L]] > settings$max_loss) {
    return("Not certified: this cut goes past the certified one.")
  }
  if (
    fit$cut == 0L && length(fit$rules) > 0L && !is.null(fit$losses$rows_needed)
  ) {
    return(uncertified_text(fit$losses$rows_needed, rows, level))
  }
  paste0(
    "Certified: with ",
    level,
    " confidence, this model ",
    if (is.null(settings$costs)) "loses at most " else "adds at most ",
    format_number(settings$max_loss),
    if (is.null(settings$costs)) {
      " of accuracy against"
    } else {
      " a row to the cost of"
    },
    " the black box, on rows like the ",
    rows,
    if (fit$layout$supplied) ", provided that the black box never saw them",
    "."
  )
}

uncertified_text <- function(needed, rows, level) {
  paste0(
    "The ",
    rows,
    " certify no rule with ",
    level,
    " confidence. ",
    if (is.finite(needed)) {
      paste("The first rule would need about", format_count(needed), "rows.")
    } else {
      "On them the first rule alone uses up `max_loss`. Try a larger one."
    }
  )
}
