watched_fit <- function(rows = 4000, ..., black_box = loan_oracle()) {
  withr::with_seed(1, partial_rules(
    status ~ ., draw_loans(rows), black_box, max_loss = Inf, ...,
    rules = rule_set(
      debt > 1 & income <= 0.5 ~ "bad", debt <= -0.3 & income > 0 ~ "good",
      job == "pilot" & age > 60 ~ "good"
    )
  ))
}

# Six months. If `shifted`, the second rule errs more from the fourth, and the
# third takes more rows from the fifth.
live_loans <- function(shifted = TRUE, rows = 6000) {
  withr::with_seed(2, {
    x <- draw_loans(rows)
    x$month <- rep_len(1:6, rows)
    if (shifted) {
      worse <- x$month >= 4 & x$debt <= -0.3 & x$income > 0
      x$status[worse & stats::runif(rows) < 0.25] <- "bad"
      x$age[x$month >= 5 & x$job == "pilot"] <- 70
    }
    x
  })
}

monitor_tables <- function(monitor) {
  types <- rlang::set_names(c("periods", "book", "alarms"))
  lapply(types, function(type) tidy(monitor, type))
}
