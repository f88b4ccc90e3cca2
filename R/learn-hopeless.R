# The engine refuses an exact search that would take hours. Callers with other
# slow work to do first ask it beforehand.

check_searched <- function(found, binning, settings) {
  if (!is.null(found$hopeless)) {
    stop_input(c(
      "An exact search of rules with {settings$max_conditions} conditions,
       among {nrow(binning$conditions)}, would take some
       {format(found$hopeless, digits = 1)} steps.",
      i = "Lower {.arg max_conditions}, use fewer columns or {.arg bins}, or
           pass {.code control = rule_control(search = \"beam\")}."
    ))
  }
  if (!is.null(found$out_of_memory)) {
    stop_input(c(
      "There is not enough memory to search for rules.",
      i = "Use fewer rows, columns, classes, {.arg bins} or {.arg threads}, or
           pass {.code control = rule_control(search = \"beam\")}."
    ))
  }
  found
}

# Starts the search of `sample` with nothing to find, so that the engine only
# plans it. This needs no black box and draws no random number.
refuse_hopeless_search <- function(sample, columns, settings) {
  if (settings$control$search != "exact") {
    return(invisible())
  }
  x <- conform_columns(sample$x, columns, "x", warn = FALSE)
  binning <- bin_columns(x, columns, settings$control)
  if (settings$method == "mistakes") {
    settings$coverage <- 0
    run_greedy(x, binning, sample, settings)
  } else {
    search <- least_search(x, binning, sample, settings)
    run_regret(search, prices = double(), starts = list(), budget = 0)
  }
  invisible()
}

# The regret learner's rows and scores are partly random, and partly up to the
# black box. This search is no larger than any that they can make: it has no
# synthetic rows, fewer rows than thinning leaves, and the same score for all.
least_search <- function(x, binning, sample, settings) {
  most <- settings$control$search_rows
  if (nrow(x) > most) {
    kept <- most %/% if (is.null(sample$weights)) 2L else 4L
    x <- take_rows(x, round(seq(1, nrow(x), length.out = kept)))
  }
  decisions <- length(rule_classes(settings)) + 1L
  list(
    x = x, binning = binning,
    settings = c(settings, rule_charge = 0, term_charge = 0, one_sided = FALSE),
    scores = list(
      costs = matrix(0, 1L, decisions), lines = rep(1L, nrow(x)), weights = 0L
    )
  )
}
