# The certified cut. Prefixes are tested in order, each by an upper confidence
# bound on its loss, and testing stops at the first failure. A wrong certificate
# then needs the first unsafe prefix to pass, so no correction for the number of
# prefixes is due.

# `range` is that of the weights in the whole table.
certify_losses <- function(rules, sample, settings, range = c(1, 1)) {
  risk <- 1 - settings$confidence
  first <- first_rules(rules, sample$x, settings$control)
  change <- added_costs(
    settings, as.integer(sample$truth), as.integer(rules$class)[first],
    as.integer(sample$class)
  )
  weights <- sample_weights(sample) / range[[2L]]
  bound <- function(prefix, times = 1) {
    changes <- ifelse(first <= prefix, change, 0)
    if (has_plain_loss(range, settings)) {
      counts <- times * c(sum(changes > 0), sum(changes < 0), length(changes))
      return(paired_bound(counts[[1L]], counts[[2L]], counts[[3L]], risk))
    }
    betting_bound(changes, weights, cost_swing(settings), risk, times)
  }
  losses <- list(
    loss = cummax(c(0, vapply(seq_along(rules$sizes), bound, 0))),
    heaviest = if (range[[1L]] < range[[2L]]) range[[2L]]
  )
  if (length(rules) > 0L && losses$loss[[2L]] > settings$max_loss) {
    times <- 2^seq(0.125, 14, by = 0.125)
    enough <- Find(function(times) bound(1L, times) <= settings$max_loss, times)
    losses$rows_needed <- signif((enough %||% Inf) * length(first), 2L)
  }
  losses
}

weight_range <- function(samples) {
  range(unlist(lapply(samples, `[[`, "weights")) %||% 1)
}

has_plain_loss <- function(range, settings) {
  is.null(settings$costs) && range[[1L]] == range[[2L]]
}

# The bounds that the validation rows can be expected to give, worked out from
# the training rows alone, so that the list is fixed before it is tested.
forecast_bounds <- function(search, train, rows, settings) {
  weights <- sample_weights(train)
  rows <- rows * mean(weights)^2 / mean(weights^2)
  swing <- cost_swing(settings)
  # The betting bound is as wide as the exact one at a tenth of the risk.
  risk <- (1 - settings$confidence) /
    if (has_plain_loss(range(weights), settings)) 1 else 10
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
