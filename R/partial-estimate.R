# Estimators say how much of each budget a list uses. Each is a function of the
# rules and the budgets `named`, that gives what `budget_use()` does. The
# certified one is in partial-certify.R.

# The `estimator` that a fit is cut by, and the `scorer` that gives the learner
# the black box's probabilities, recalibrated if the estimator relies on them.
choose_estimator <- function(scored, settings) {
  sample <- scored$validation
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
      sample$prob <- tuned$whole_model_share * sample$prob +
        (1 - tuned$whole_model_share) * Reduce(`+`, probs) / length(probs)
    }
    correct(sample, shift)
  }
  estimator <- if (certified) {
    certified_estimator(sample, settings, heaviest_draws(scored, settings))
  } else if (counted) {
    counted_estimator(sample, settings)
  } else {
    sample["prob"] <- list(if (labelled) correct(sample)$prob)
    model_estimator(sample, scored$layout$columns, score, settings)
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
# with noise, and correct it by shrinkage. Cross-fitted rows have taught the
# rules, so their labels would flatter them, and only synthetic rows are judged.
model_estimator <- function(sample, columns, scorer, settings) {
  control <- settings$control
  taught <- identical(settings$design, "cross-fit")
  rows <- if (taught) 0L else nrow(sample$x)
  wanted <- floor(control$synthetic_rows * tuned$judging_share) - rows
  synthetic <- if (wanted > 0L) {
    x <- conform_columns(sample$x, columns, warn = FALSE)
    synthetic_sample(
      sample, columns, bin_columns(x, columns, control), wanted,
      tuned$judging_reach, scorer, control
    )
  }
  draws <- effective_rows(sample)
  events <- sum_by(NULL, as.integer(sample$truth), length(settings$classes))
  function(rules, named = judged_budgets(settings)) {
    # What the whole model misses is what the black box does, and recall lost.
    modelled <- union(sub("missed", "recall_loss", named), "changed")
    first <- first_rules(rules, sample$x)
    real <- expected_tally(sample, first)
    pooled <- if (is.null(synthetic)) {
      real
    } else {
      made <- expected_tally(synthetic, first_rules(rules, synthetic$x))
      if (taught) made else new_table(Map(c, real, made))
    }
    keys <- list(rule = first, truth = sample$truth, black_box = sample$class)
    counted <- new_tally(keys, NULL, sample$weights)
    use <- function(tally, ...) budget_use(tally, rules, settings, ...)
    judged <- expected_use(pooled, rules, settings, modelled)
    squares <- use(pooled, modelled, power = 2)
    expected <- use(real, modelled)
    observed <- use(counted, union(modelled, named))
    shares <- prop.table(sum_by(pooled$weight, pooled$truth, length(events)))
    disputed <- judged$changed
    for (name in modelled) {
      square <- squares[[name]]
      if (budgets[[name]]$by_class) {
        square <- t(t(square) / shares)
      }
      judged[[name]] <- judged[[name]] + if (budgets[[name]]$labelled) {
        label_correction(
          observed[[name]] - expected[[name]], square, disputed,
          if (taught) 0 else draws
        )
      } else {
        tuned$changed_errors * sqrt(square / draws)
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
  tally <- tally_sample(sample, rules)
  use <- function(...) budget_use(tally, rules, settings, names(limits), ...)
  shares <- prop.table(sum_by(tally$weight, tally$truth, nlevels(sample$class)))
  lowest <- Map(function(mean, square, budget) {
    draws <- effective_rows(sample) * if (budget$by_class) shares else 1
    mean - tuned$cause_errors * sqrt(t(t(as.matrix(square)) / draws))
  }, use()[-1L], use(power = 2)[-1L], budgets[names(limits)])
  over <- exceeded_budgets(lowest, limits)
  any(vapply(over, function(over) any(over[nrow(over), ]), NA))
}
