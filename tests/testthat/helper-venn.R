# Rows of the categories "a", "b" and so on, with the given label counts.
rows_with_counts <- function(counts) {
  data.frame(
    group = letters[rep(row(counts), counts)],
    y = factor(colnames(counts)[rep(col(counts), counts)], colnames(counts))
  )
}

# Calibrates one rule for each row of `counts`, with the class in `classes`.
venn_with_counts <- function(counts, classes, ordered = FALSE) {
  formulas <- Map(
    function(value, class) group == value ~ class,
    letters[seq_along(classes)], classes, USE.NAMES = FALSE
  )
  rows <- rows_with_counts(counts)
  rows$group <- factor(rows$group, letters)
  venn_calibrate(rule_set(!!!formulas, ordered = ordered), rows, rows$y)
}

# The flags of rules with these `counts` and this `class`.
flagged_counts <- function(counts, class, decision = NULL) {
  rules <- list(class = class, decision = decision)
  is_contradicted(new_venn_rules(rules, counts, "truth"))
}

# Writes `x`, lets `edit` change the file's lines, and reads it back.
through_file <- function(x, edit = identity) {
  path <- withr::local_tempfile(fileext = ".json")
  write_rules(x, path)
  writeLines(edit(readLines(path, encoding = "UTF-8")), path, useBytes = TRUE)
  read_rules(path)
}

small_list <- function() {
  counts <- cbind(no = c(1, 12, 3), yes = c(8, 2, 0))
  venn_with_counts(counts, c("yes", "yes"), ordered = TRUE)
}

saved_iris <- function() {
  rules <- rule_set(
    Petal.Length <= 2.5 ~ "setosa", Petal.Width > 1.7 ~ "virginica",
    Sepal.Length > 5 ~ "versicolor"
  )
  rules$measures <- data.frame(accuracy = c(1, 0.9, 0.8))
  rules$info <- list(measured_on = "On training rows.", notes = c("A", "B"))
  venn_calibrate(rules, iris, iris$Species)
}

# Rows with whole weights `w`, in groups `family`.
drawn_rows <- function(rows) {
  x <- stats::runif(rows)
  data.frame(
    x = x, y = factor(ifelse(stats::runif(rows) < x, "bad", "good")),
    w = sample(4, rows, TRUE), family = sample(rows / 3, rows, TRUE)
  )
}

drawn_rules <- function(ordered = TRUE) {
  rule_set(
    x > 0.7 ~ "bad", x > 0.5 ~ "bad", x <= 0.3 ~ "good", ordered = ordered
  )
}

drawn_fit <- function(rows, ...) {
  model <- black_box(function(x) cbind(bad = x$x, good = 1 - x$x))
  partial_rules(y ~ x, rows, model, rules = drawn_rules(), max_loss = Inf, ...)
}
