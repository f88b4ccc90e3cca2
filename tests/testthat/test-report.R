report_html <- function(fit, ...) {
  testthat::skip_if_not_installed("ggplot2")
  skip_without_pandoc()
  path <- withr::local_tempfile(fileext = ".html")
  model_report(fit, path, ...)
  gsub("\\s+", " ", paste(readLines(path, encoding = "UTF-8"), collapse = " "))
}

test_that("a report is one page with every part, and text stays text", {
  skip_if_not_installed("ggplot2")
  skip_without_pandoc()
  fit <- markup_fit(max_loss = 0.1, confidence = 0.9)
  new <- data.frame(markup_labels, markup_labels, rev(markup_labels))
  names(new) <- c("<i>", "y", "*g*")
  new[["*g*"]][[7]] <- NA
  new <- new[rep(1:7, 5), ]
  folder <- withr::local_tempdir()
  path <- file.path(folder, "a report.html")
  options <- knitr::opts_chunk$get()
  expect_silent(model_report(fit, path, new, "*g*", "y", "<u>*T*</u> `r 1`"))
  expect_identical(knitr::opts_chunk$get(), options)
  expect_identical(dir(folder), "a report.html")
  html <- paste(readLines(path, encoding = "UTF-8"), collapse = " ")
  expect_match(html, "&lt;u&gt;\\*T\\*&lt;/u&gt;\\s+`r\\s+1`</h1>")
  expect_match(html, "Certified:\\s+with\\s+90%")
  links <- regmatches(html, gregexpr("(src|href)=\".{14}", html))[[1]]
  expect_identical(links, rep("src=\"data:image/png", 2))
  cells <- html_cells(html)
  expect_true(all(c(tidy(fit)$text, markup_labels, "(missing)") %in% cells))
  expect_no_match(html, "<b>|<i>|<u>|<em>[abg]</em>")
})

test_that("a report needs neither new rows nor rules", {
  html <- report_html(cut_rules(markup_fit(), rules = 0))
  expect_true(all(c("always", "ask the black box") %in% html_cells(html)))
  expect_match(html, "No new rows were given")
  expect_no_match(html, "Who gets which decision|is no test")
})

test_that("a report has its attachments, and rows only if asked", {
  skip_on_cran()
  set.seed(1)
  loans <- draw_loans(500)
  new <- transform(draw_loans(300), debt = debt + 0.00123 + 1e-9, month = 1:3)
  fit <- quick_fit(
    loans, threshold = c(bad = 0.3), rule_columns = c("debt", "income")
  )
  html <- report_html(
    fit, new, "job", stability = rule_stability(fit, loans, 1),
    previous = cut_rules(fit, rules = 1),
    monitoring = monitor_rules(fit, transform(new, debt = debt + 2), "month")
  )
  expected <- c(
    "against 1 refit", "1 kept", "A monitor of", "raised an alarm", ">barred<"
  )
  expect_no_match(html, "(max|min)_[a-z]+[^<]*</(p|li)>|prob_from")
  for (text in expected) {
    expect_match(html, text, fixed = TRUE)
  }
  file <- withr::local_tempfile(fileext = ".json")
  write_rules(fit, file)
  expect_true(jsonlite::read_json(file)$checksum %in% html_cells(html))
  expect_no_match(html, "[0-9][.][0-9]{2}123")
  reasons <- sampled_reasons(fit, new, 2L)
  debts <- reasons[reasons$column %in% "debt", ]
  expect_gt(nrow(debts), 0L)
  expect_equal(as.double(debts$value), new$debt[debts$row], tolerance = 1e-13)
  expect_identical(reasons$class, predict(fit, new)[reasons$row])
})

test_that("a fit saved by version 0.1.1 has a report, with reasons", {
  skip_on_cran()
  skip_if_not_installed("rpart")
  saved <- readRDS(test_path("fixtures", "fit-0.1.1-rpart.rds"))
  html <- report_html(saved$fit, saved$new, "town", sample_reasons = 1)
  expect_true("not recorded" %in% html_cells(html))
  expect_match(html, "holds values from single rows")
})

test_that("every kind of fit has every part of a report", {
  skip_on_cran()
  skip_if_not_installed("knitr")
  skip_if_not_installed("ggplot2")
  withr::local_pdf(NULL)
  set.seed(1)
  loans <- draw_loans(400)
  new <- draw_loans(100)
  new$p <- default_chance(new)
  costs <- matrix(c(0, 1, 3, 0), 2, dimnames = rep(list(c("bad", "good")), 2))
  fits <- list(
    quick_fit(loans, costs = costs, monotone = c(debt = "bad")),
    quick_fit(
      loans, min_recall = c(bad = 0.8), weights = rep(1:2, 200),
      groups = rep(1:100, 4)
    ),
    quick_fit(
      loans, rules = rule_set(debt > 0 ~ "bad", TRUE ~ "good"), max_loss = Inf
    ),
    quick_fit(
      cbind(loans, p = default_chance(loans)), score_column("p", "bad", 0.3)
    ),
    partial_rules(
      loans[1:4], black_box = loan_oracle(), threshold = c(bad = 0.3),
      max_changed = 0.05, control = quick_control()
    )
  )
  parts <- c(
    names(summary_parts), "findings", "concerns", "roles", "terms", "columns",
    "confusion", "changes"
  )
  for (fit in fits) {
    for (overview in list(summary(fit), summary(fit, new, by = "job"))) {
      text <- knitr::knit_print(overview, parts)
      expect_no_match(text, "\\b(NA|NaN|NULL|character)\\b|`|_")
    }
    expect_silent(plot(fit, new, which = "flow"))
    expect_silent(print(ggplot2::autoplot(fit, "flow", n = 1)))
  }
})

test_that("the report's figures are those of the rows", {
  set.seed(1)
  fit <- quick_fit(
    draw_loans(400), threshold = c(bad = 0.3), max_loss = 0.5,
    max_changed = 0.9,
    rules = rule_set(debt > 0.5 ~ "bad", income > 0 ~ "good")
  )
  new <- augment(fit, draw_loans(500), black_box = TRUE)
  overview <- summary(fit, new)
  slot <- replace(new$.rule, is.na(new$.rule), 3L)
  bad <- new$status == "bad"
  changed <- new$.pred_class != new$.black_box_class
  expect_equal(overview$flow$events, tabulate(slot[bad]))
  expect_equal(overview$flow$changed, tabulate(slot[changed], 3L))
  chart <- flow_chart(fit, flow_rows(fit, new, NULL), 25, 60, 65)
  counted <- function(rows) paste(sum(rows), "rows,", sum(rows & bad), "bad")
  expect_match(chart$boxes$text[[6]], paste0("good\n", counted(slot == 2L)))
  expect_match(chart$arrows$text[[2]], counted(slot > 1L))
  evidence <- budget_evidence(overview$fit, overview$counts, 0.95)
  expect_equal(
    unlist(evidence[evidence$budget == "max_changed", c("lower", "upper")]),
    stats::binom.test(sum(changed), 500)$conf.int, ignore_attr = TRUE
  )
  strict <- summary(fit, new)
  strict$fit$limits[] <- c(-1, mean(changed) + 0.001)
  expect_identical(
    budget_evidence(strict$fit, strict$counts, 0.95)$verdict,
    c("missed", "within, inconclusive")
  )
  strict$fit$limits[] <- c(1, mean(changed) - 0.001)
  expect_match(
    concerns_text(strict), "changed .* misses .* by chance", all = FALSE
  )
  lost <- changed & new$.pred_class == "good"
  expect_identical(
    display_confusion(overview)$figures$`truly bad`,
    paste(c(table(new$.pred_class[bad]), table(new$.black_box_class[bad])))
  )
  moved <- display_changes(overview)
  from_bad <- moved$labels[[1]] == "bad"
  expect_identical(
    moved$figures$`black box was right`[from_bad], format(sum(lost & bad))
  )
})

test_that("the findings of a weighted fit are by weight, and say so", {
  rows <- data.frame(a = 1:40, y = rep(c("no", "yes"), c(30, 10)))
  overview <- summary(partial_rules(
    y ~ a, rows, black_box(function(x) ifelse(x$a > 30, "yes", "no")),
    rules = rule_set(a <= 20 ~ "no"), max_loss = Inf,
    weights = rep(c(3, 1), each = 20),
    split = rep(c("validation", "calibration"), 20)
  ))
  findings <- display_findings(overview)
  expect_identical(findings$figures$`with the list`[[1]], "75.0%")
  expect_match(findings$notes, "by weight")
  expect_match(display_flow(overview)$notes, "by weight", all = FALSE)
})

test_that("the template calls exported functions only", {
  lines <- readLines(system.file(
    "rmarkdown", "templates", "model-report", "skeleton", "skeleton.Rmd",
    package = "partialrules"
  ))
  text <- paste(lines, collapse = "\n")
  chunks <- regmatches(text, gregexpr("(?s)```[{]r.*?```", text, perl = TRUE))
  code <- str2expression(gsub("```.*?(\n|$)", "", chunks[[1]], perl = TRUE))
  called <- setdiff(all.names(code), all.vars(code))
  ours <- intersect(called, ls(asNamespace("partialrules")))
  expect_true("partial_rules" %in% ours)
  expect_identical(
    setdiff(ours, getNamespaceExports("partialrules")), character()
  )
})

test_that("bad arguments are refused before anything is rendered", {
  fit <- markup_fit()
  path <- withr::local_tempfile(fileext = ".html")
  expect_error(model_report(iris, path), "must come from")
  expect_error(model_report(fit, "report.pdf"), "ends in")
  expect_error(model_report(fit, file.path(path, "a.html")), "folder")
  expect_error(model_report(fit, path, title = 1), "title")
  expect_error(model_report(fit, path, about = "x"), "texts with names")
  expect_error(model_report(fit, path, group = "g"), "needs `new_data`")
  expect_error(model_report(fit, path, iris, "g"), "no column")
  expect_error(model_report(fit, path, sample_reasons = 1), "needs `new_data`")
  expect_error(model_report(fit, path, stability = 1), "rule_stability")
  other <- compare_fits(fit, cut_rules(fit, rules = 1))
  expect_error(model_report(fit, path, previous = other), "another list")
  expect_false(file.exists(path))
})

test_that("a rule that no event leaves by has a count of 0 in the flow chart", {
  rows <- data.frame(a = 1:40, y = rep(c("no", "yes"), c(30, 10)))
  fit <- partial_rules(
    y ~ a, rows, black_box(function(x) ifelse(x$a > 30, "yes", "no")),
    rules = rule_set(a <= 20 ~ "no"), max_loss = Inf,
    split = rep(c("validation", "calibration"), 20)
  )
  boxes <- flow_chart(fit, flow_rows(fit, rows, NULL), 25, 60, 65)$boxes
  expect_match(boxes$text, "20 rows, 0 yes (0.0%)", fixed = TRUE, all = FALSE)
})

test_that("a report opens by saying that its new rows trained the fit", {
  skip_on_cran()
  skip_if_not_installed("rpart")
  set.seed(1)
  loans <- draw_loans(2000)
  model <- fit_black_box(loans[1:4], loans$status, "rpart")
  fits <- list(quick_fit(loans), quick_fit(draw_loans(600), model))
  for (fit in fits) {
    expect_warning(html <- report_html(fit, loans), "trained the fit")
    expect_match(html, "<strong>This report is no test.*<h2>Findings")
    expect_no_match(html, "Given for this report, to test the fit")
  }
})

test_that("a report gives no label or outcome of under five rows", {
  skip_on_cran()
  set.seed(1)
  fit <- quick_fit(
    draw_loans(400), max_loss = Inf,
    rules = rule_set(age > 90 ~ "good", debt > 1 ~ "bad", income > 0 ~ "good")
  )
  new <- draw_loans(300)
  new$age[[1]] <- 99
  new$firm <- factor(
    c("Planted Ltd", rep(c("Mill", "Shop", "Zoo"), c(9, 90, 200))),
    c("Mill", "Planted Ltd", "Shop", "Unused Ltd", "Zoo")
  )
  html <- report_html(fit, new, "firm")
  expect_no_match(html, "Planted|Unused")
  expect_true(all(c("Zoo", "(smallest groups)") %in% html_cells(html)))
  flow <- display_flow(summary(fit, new))$figures
  expect_identical(flow$rows[[1]], "1")
  # A second rule is withheld, or the total would give the first away.
  expect_identical(sum(flow$`bad rate` == "-"), 2L)
  new$status <- rep(c("bad", "good"), c(2, 298))
  overview <- summary(fit, new)
  expect_no_match(display_findings(overview)$labels$finding, "Sensitivity")
  expect_null(display_confusion(overview))
  expect_identical(display_recall(overview)$figures$recall, c("-", "-"))
  expect_error(report_html(fit, new[1:4, ]), "has 4 rows")
})

test_that("a flow chart gives no outcomes if a rule has only a few", {
  skip_if_not_installed("ggplot2")
  set.seed(1)
  fit <- quick_fit(
    draw_loans(400), max_loss = Inf, max_changed = 1,
    rules = rule_set(debt > 1 ~ "bad", income > 0 ~ "good")
  )
  new <- draw_loans(300)
  new$status[which(new$debt > 1)[-1]] <- NA
  chart <- ggplot2::autoplot(suppressMessages(summary(fit, new)), "flow")
  expect_no_match(chart$data$text, "%")
})

test_that("a page that lacks its end or a part of a figure is not whole", {
  html <- report_html(markup_fit())
  expect_true(is_whole_page(html))
  damaged <- c(
    substr(html, 1L, nchar(html) - 9L),
    sub("<table[^<]*<colgroup>.*</body>", "</body>", html),
    sub("(base64,.{400})[^\"]*", "\\1", html, perl = TRUE),
    sub("data:image/png;base64,[^\"]*", "figure.png", html)
  )
  for (page in damaged) {
    expect_false(is_whole_page(page))
  }
})

test_that("the points to look into are raised only where they apply", {
  skip_on_cran()
  set.seed(1)
  draw <- function(rows) {
    within(draw_loans(rows), age[runif(rows) < 0.1] <- NA)
  }
  box <- black_box(classes = c("bad", "good"), function(x) {
    bad <- plogis(2 * x$debt + 3 * (x$job == "cook") - 2)
    cbind(bad = bad, good = 1 - bad)
  })
  fit <- function(...) {
    allow_lost_class(quick_fit(
      draw(800), box, threshold = c(bad = 0.5), max_loss = Inf, ...
    ))
  }
  new <- draw(1000)
  points <- c(
    "decision good rests on missing data in rule 1 .age.. Check that nobody",
    "overruled grossly on", "reason is withheld, .* barred predictor .job.",
    "decided good in the group cook is .* under four fifths",
    "differ much from .* in 1 predictor: income"
  )
  poor <- fit(
    rules = rule_set(is.na(age) ~ "good"),
    rule_columns = c("debt", "income", "age")
  )
  raised <- report_html(poor, transform(new, income = income + 1), job)
  sound <- fit(rules = rule_set(debt > 1.5 ~ "bad"))
  quiet <- report_html(sound, new, list(half = rep(1:2, 500)))
  for (point in points) {
    expect_match(raised, point)
    expect_no_match(quiet, point)
  }
})

test_that("a report scores its rows once", {
  skip_on_cran()
  withr::local_options(rows_scored = 0)
  box <- loan_oracle(function(chance) {
    options(rows_scored = getOption("rows_scored") + length(chance))
    chance
  })
  set.seed(1)
  fit <- quick_fit(
    draw_loans(400), box, threshold = c(bad = 0.3), rules = loan_rules(),
    max_loss = Inf
  )
  options(rows_scored = 0)
  html <- report_html(fit, draw_loans(300), "job")
  expect_identical(getOption("rows_scored"), 300)
  expect_match(html, "Decision curve")
})

test_that("drift is the population stability index", {
  set.seed(1)
  old <- draw_loans(2000)
  fit <- quick_fit(old, rules = loan_rules(), max_loss = Inf)
  new <- transform(draw_loans(2000), debt = debt + 0.5)
  new$job[1:500] <- "cook"
  index <- function(a, b) {
    a <- prop.table(table(a))
    b <- prop.table(table(b))
    sum((a - b) * log(a / b))
  }
  deciles <- \(x) findInterval(x, quantile(old$debt, 1:9 / 10))
  drift <- column_drift(fit, new)
  expect_identical(drift$clear, drift$column %in% c("debt", "job"))
  expect_equal(drift$index[[4]], index(old$job, new$job))
  expect_lt(
    abs(drift$index[[1]] - index(deciles(old$debt), deciles(new$debt))), 0.02
  )
})
