# Figure 1: the paper's three rules and the first three of ours, in front of one
# neural network and on the same test rows. Needs coverage-protocol.R.

run_figure1 <- function(run) {
  set <- load_set(run, "raw", "mammographic")
  x <- set$x[c("Age", "Shape", "Margin", "Density")]
  y <- factor(set$y, 0:1, c("benign", "malignant"))
  role <- draw_split(run, set, 1, coverage_shares)
  train <- role == "train"
  role[role == "test"] <- "calibration"
  published <- rule_set(
    Shape == "round" & Margin == "circumscribed" ~ "benign",
    Shape == "oval" & Margin != "ill-defined" ~ "benign",
    Shape == "irregular" & Age > 60 ~ "malignant"
  )
  cached(run, "figure1", set, 1, {
    model <- fit_black_box(x[train, ], y[train], "nnet")
    describe <- function(...) {
      describe_list(partial_rules(x, y, model, Inf, split = role, ...))
    }
    rbind(
      cbind(list = "published", describe(rules = published)),
      cbind(list = "learned", describe(
        method = "mistakes", min_support = 0.2, max_conditions = 2,
        max_rules = 3
      ))
    )
  })
}

# The rules, then the deferred rows, then all rows with and without the rules.
describe_list <- function(fit) {
  rules <- tidy(fit)
  all <- glance(fit)
  deferred <- 1 - all$coverage
  right <- all$accuracy - sum(rules$coverage * rules$accuracy)
  data.frame(
    text = c(rules$text, "deferred", "whole model", "black box alone"),
    class = c(as.character(rules$class), NA, NA, NA),
    coverage = c(rules$coverage, deferred, 1, 1),
    accuracy = c(
      rules$accuracy, right / deferred, all$accuracy, all$black_box_accuracy
    )
  )
}
