# Loans whose true chance of default is known, so that losses can be exact.
draw_loans <- function(rows) {
  x <- data.frame(
    debt = round(stats::rnorm(rows), 2), income = round(stats::rnorm(rows), 2),
    age = sample(18:80, rows, TRUE),
    job = factor(sample(c("clerk", "cook", "nurse", "pilot"), rows, TRUE))
  )
  x$status <- factor(
    ifelse(stats::runif(rows) < default_chance(x), "bad", "good"),
    c("bad", "good")
  )
  x
}

default_chance <- function(x) {
  stats::plogis(2 * x$debt - 1.5 * x$income + (x$job == "cook") - x$age / 50)
}

# The best possible model, with its probabilities passed through `distort`.
loan_oracle <- function(distort = identity) {
  black_box(list(), classes = c("bad", "good"), predict = function(model, x) {
    bad <- distort(default_chance(x))
    if (is.character(bad)) bad else cbind(bad = bad, good = 1 - bad)
  })
}

# The accuracy that `decided` gives up against `rival` on the rows `x`.
true_loss <- function(decided, x, rival = predict(loan_oracle(), x)) {
  chance <- default_chance(x)
  right <- function(class) mean(ifelse(class == "bad", chance, 1 - chance))
  right(rival) - right(decided)
}

quick_control <- function(...) {
  rule_control(synthetic_rows = 1000, beam_width = 2, bins = 16, ...)
}

quick_fit <- function(data, black_box = loan_oracle(), ..., seed = 1,
                      control = quick_control()) {
  force(data)
  set.seed(seed)
  partial_rules(status ~ ., data, black_box, ..., control = control)
}

roles_in_turn <- function(rows) {
  rep_len(c("train", "train", "train", "validation", "calibration"), rows)
}
