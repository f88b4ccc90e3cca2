# Estimators say how much of each budget a list uses. Each is a function of the
# rules and the budgets `named`, that gives what `budget_use()` does. The
# certified one is in partial-certify.R.

# The `estimator` that a fit is cut by, and the `scorer` that gives the learner
# the black box's probabilities, recalibrated if the estimator relies on them.
choose_estimator <- function(scored, settings) {
  sample <- scored$labelled
  certified <- !is.null(settings$confidence)
  counted <- settings$method %in% c("mistakes", "tree")
  labelled <- settings$against == "truth"
  correct <- if (labelled && !certified && !counted) {
    fit_recalibration(sample, scored$black_box$decision)
  } else {
    function(sample, shift) sample
  }
  folds <- if (settings$design == "cross-fit") scored$folds
  score <- function(sample, shift = TRUE) {
    by <- function(bb, prob) score_sample(sample, bb, settings$classes, prob)
    sample <- by(scored$black_box, labelled)
    # A mean of models has less noise than one, and rules need not copy noise.
    if (length(folds) > 0L && !is.null(sample$prob)) {
      probs <- lapply(folds, function(bb) by(bb, TRUE)$prob)
      sample$prob <- Reduce(`+`, probs, sample$prob) / (length(probs) + 1L)
    }
    correct(sample, shift)
  }
  estimator <- if (certified) {
    certified_estimator(sample, settings, heaviest_draws(scored, settings))
  } else if (counted) {
    counted_estimator(sample, settings)
  } else {
    sample["prob"] <- list(if (labelled) correct(sample)$prob)
    fresh <- scored$unsearched %||% seq_len(nrow(scored$validation$x))
    model_estimator(sample, scored$layout$columns, score, settings, fresh)
  }
  list(estimator = estimator, scorer = function(sample) {
    sample <- score(sample, shift = FALSE)
    # Probabilities that do not explain the classes would lead the rules astray.
    replace(sample, if (settings$own_decisions) "prob", list(NULL))
  })
}

# The loss is always judged, as the worth of a list depends on it.
judged_budgets <- function(settings) {
  union("loss", names(budget_limits(settings)))
}

counted_estimator <- function(sample, settings) {
  function(rules, named = judged_budgets(settings)) {
    budget_use(tally_sample(sample, rules), rules, settings, named)
  }
}

# The formula is in vignette("guarantees"). The black box's probabilities give
# an expected use, which is steady but may be biased. The labels show that bias,
# with noise, and correct it by shrinkage. Only the `fresh` rows of `sample`,
# which the learner did not search, say where new rows will lie.
model_estimator <- function(sample, columns, scorer, settings,
                            fresh = seq_len(nrow(sample$x))) {
  taught <- identical(settings$design, "cross-fit")
  unseen <- take_sample(sample, fresh)
  all_fresh <- length(fresh) == nrow(sample$x)
  synthetic <- judging_sample(unseen, taught, columns, scorer, settings$control)
  draws <- effective_rows(sample)
  unseen_draws <- effective_rows(unseen)
  classes <- length(settings$classes)
  events <- sum_by(NULL, as.integer(sample$truth), classes)
  continuous <- if (taught && all_fresh) {
    continuous_columns(sample$x, columns, settings$control)
  }
  function(rules, named = judged_budgets(settings)) {
    # What the whole model misses is what the black box does, and recall lost.
    modelled <- union(sub("missed", "recall_loss", named), "changed")
    first <- first_rules(rules, sample$x)
    expected <- expected_tally(sample, first)
    pooled <- if (all_fresh) expected else expected_tally(unseen, first[fresh])
    if (!is.null(synthetic)) {
      made <- expected_tally(synthetic, first_rules(rules, synthetic$x))
      pooled <- if (taught) made else new_table(Map(c, pooled, made))
    }
    keys <- list(rule = first, truth = sample$truth, black_box = sample$class)
    counted <- new_tally(keys, NULL, sample$weights)
    use <- function(tally, ...) budget_use(tally, rules, settings, ...)
    judged <- expected_use(pooled, rules, settings, modelled)
    disputed <- judged$changed
    squares <- scaled_squares(pooled, rules, settings, modelled)
    observed <- use(counted, union(modelled, named))
    # Cross-fitted rows have taught the rules, so their labels flatter them, and
    # can only show that a use is higher than expected.
    against <- if (taught) {
      scaled_squares(counted, rules, settings, modelled)
    } else {
      use(expected, modelled)
    }
    # Each cut lies in a gap between training rows, where new rows can fall and
    # synthetic ones cannot.
    in_gaps <- tuned$gap_rows * count_cuts(rules, continuous) /
      (1 + disputed * draws)
    for (name in modelled) {
      square <- squares[[name]]
      gaps <- in_gaps * pmax(judged[[name]], 0)
      judged[[name]] <- if (!budgets[[name]]$labelled) {
        margin <- tuned$changed_errors * sqrt(square / unseen_draws)
        judged[[name]] + pmax(margin, gaps)
      } else if (taught) {
        error <- sqrt(against[[name]] / draws)
        margin <- label_correction(0, square, disputed, 0)
        pmax(
          judged[[name]] + pmax(margin, tuned$gap_cost * gaps),
          observed[[name]] - tuned$conflict_errors * error, na.rm = TRUE
        )
      } else {
        bias <- observed[[name]] - against[[name]]
        # The expected use is itself a sum over few fresh rows in dispute.
        margin <- tuned$selection_errors * abs(judged[[name]]) /
          sqrt(pmax(1, disputed * unseen_draws))
        judged[[name]] + margin +
          label_correction(bias, square, disputed, draws)
      }
    }
    if ("missed" %in% named) {
      # A new event is as likely to rank below the threshold as these were.
      alone <- (observed$missed[1L, ] * events + 1) / (events + 1)
      judged$missed <- t(t(judged$recall_loss) + alone)
    }
    judged
  }
}

# Synthetic rows that fill out the real ones, or that stand in for those that
# have `taught` the black box. NULL if none are needed.
judging_sample <- function(sample, taught, columns, scorer, control) {
  wanted <- floor(control$synthetic_rows * tuned$judging_share) -
    if (taught) 0L else nrow(sample$x)
  if (wanted > 0L) {
    x <- conform_columns(sample$x, columns, warn = FALSE)
    synthetic_sample(
      sample, columns, bin_columns(x, columns, control), wanted,
      tuned$judging_reach, scorer, control
    )
  }
}

# The names of the columns with more distinct values than bins.
continuous_columns <- function(x, columns, control) {
  x <- conform_columns(x, columns, warn = FALSE)
  names(Filter(function(column) {
    !is.factor(column) && length(unique(column)) > control$bins
  }, x))
}

# For each prefix of `rules`, its bounds on the columns `named`.
count_cuts <- function(rules, named) {
  conditions <- rules$conditions
  is_cut <- conditions$column %in% named &
    conditions$op %in% c(lower_ops, upper_ops)
  cumsum(c(0, sum_by(
    0 + is_cut[rules$members], member_rules(rules), length(rules)
  )))
}

# For each budget `named`, what its variance is, times the number of draws: the
# mean square of a row's use, over its class's share if the budget is by class.
scaled_squares <- function(tally, rules, settings, named) {
  shares <- prop.table(sum_by(tally$weight, tally$truth, nlevels(rules$class)))
  Map(
    function(square, budget) {
      if (budget$by_class) t(t(square) / shares) else square
    },
    budget_use(tally, rules, settings, named, power = 2)[named], budgets[named]
  )
}

# What to add to an expected use: the `bias` that a number of labelled `draws`
# show in it, shrunk towards 0, and a margin. `square` is the mean square of a
# row's use, and `disputed` the share of rows whose decision changes.
label_correction <- function(bias, square, disputed, draws) {
  bias[is.na(bias)] <- 0
  prior_variance <- square * disputed / tuned$prior_rows
  if (draws == 0) {
    return(tuned$selection_errors * sqrt(prior_variance))
  }
  noise <- square / draws
  squared_bias <- prior_variance +
    pmax(bias^2 - tuned$conflict_errors^2 * noise, 0)
  shrinkage_weight <- squared_bias / pmax(squared_bias + noise, 1e-300)
  shrinkage_weight * bias +
    tuned$selection_errors * sqrt(shrinkage_weight * noise)
}

# Do the labels of `sample`, which `rules` never saw, put them significantly
# over a budget?
gives_cause <- function(sample, rules, settings) {
  limits <- budget_limits(settings)
  named <- names(limits)
  tally <- tally_sample(sample, rules)
  lowest <- Map(
    function(mean, square) {
      mean - tuned$cause_errors * sqrt(square / effective_rows(sample))
    },
    budget_use(tally, rules, settings, named)[named],
    scaled_squares(tally, rules, settings, named)
  )
  over <- exceeded_budgets(lowest, limits)
  any(vapply(over, function(over) any(over[nrow(over), ]), NA))
}
