# Three ordered bands: on real rows under the lender's protocol, and against a
# known truth.

# Cut-offs half a unit of log odds either side of a probability.
cuts_around <- function(chance) {
  stats::plogis(stats::qlogis(unname(chance)) + c(-0.5, 0.5))
}

three_bands <- function(cuts, class = NULL) {
  partialrules::score_bands(
    low = -Inf, middle = cuts[[1L]], top = cuts[[2L]], .class = class
  )
}

# The band numbers that the `fit` and its `black_box` give, and `by_rule`.
band_numbers <- function(fit, x) {
  found <- quietly(partialrules::augment(fit, x, black_box = TRUE))
  list(
    fit = as.integer(found$.pred_class), by_rule = !is.na(found$.rule),
    black_box = as.integer(found$.black_box_class)
  )
}

band_table <- function(data_dir, ...) {
  sets <- decision_sets(data_dir)[c(
    "credit_data", "lending_club", "adult", "german_credit", "telco_churn",
    "churn"
  )]
  found <- by_lender_set(sets, 1:3, function(case, seed) {
    bands <- three_bands(cuts_around(case$threshold), case$event)
    fit <- lender_fit(case, seed, bands, max_changed = 0.05, ...)
    with(band_numbers(fit, case$test), c(
      coverage = mean(by_rule),
      top_explained = sum(by_rule & fit == 3L) /
        max(sum(fit == 3L), sum(black_box == 3L)),
      changed = mean(fit != black_box), by_two = mean(abs(fit - black_box) > 1L)
    )) |>
      c(rules = fit$cut)
  })
  set_rows(apply(found, c(3L, 1L), mean))
}

bench_bands_lender <- function(data_dir) {
  band_table(data_dir)
}

bench_bands_changes_only <- function(data_dir) {
  band_table(data_dir, max_loss = Inf)
}

# These give the true use of a budget as a share of its limit, and the
# coverage. The black box is a glm, fitted beforehand to other rows.
chance_band_use <- function(seed, max_loss, ...) {
  set.seed(seed)
  before <- simulate_loans(2000)
  model <- stats::glm(y ~ ., stats::binomial, cbind(before$x, y = before$y))
  loans <- simulate_loans(2000)
  cuts <- cuts_around(0.3)
  fit <- quietly(partialrules::partial_rules(
    loans$x, loans$y, model, threshold = three_bands(cuts, "bad"),
    max_loss = max_loss, ...
  ))
  x <- simulate_loans(50000)$x
  found <- band_numbers(fit, x)
  crossed <- outer(found$black_box, 1:2, ">") - outer(found$fit, 1:2, ">")
  loss <- 2 * rowSums(crossed * outer(loan_chance(x, 0), cuts, "-"))
  c(mean(loss) / max_loss, mean(found$by_rule))
}

rate_band_use <- function(seed, ...) {
  set.seed(seed)
  draw <- function(rows) {
    x <- simulate_loans(rows)$x
    years <- stats::runif(rows, 0.2, 1)
    claims <- stats::rpois(rows, years * loan_chance(x, 1))
    list(x = x, years = years, rate = claims / years)
  }
  before <- draw(2000)
  model <- stats::glm(
    before$rate ~ ., stats::quasipoisson, before$x, before$years
  )
  policies <- draw(2000)
  fit <- quietly(partialrules::partial_rules(
    policies$x, policies$rate, model, threshold = three_bands(c(0.15, 0.35)),
    weights = policies$years, max_changed = 0.05, ...
  ))
  found <- band_numbers(fit, simulate_loans(50000)$x)
  c(mean(found$fit != found$black_box) / 0.05, mean(found$by_rule))
}

bench_bands_truth <- function(data_dir) {
  cell <- function(work, use, ...) {
    found <- vapply(1:20, use, double(2L), ...)
    data.frame(
      work = work, over = mean(found[1L, ] > 1), use = mean(found[1L, ]),
      coverage = mean(found[2L, ])
    )
  }
  rbind(
    cell("A probability", chance_band_use, 0.005),
    cell("The same, certified", chance_band_use, 0.03, confidence = 0.9),
    cell("A rate", rate_band_use),
    cell("The same, certified", rate_band_use, confidence = 0.9)
  )
}
