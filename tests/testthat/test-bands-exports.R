# Every use of a fit, for each kind of policy and each kind of rows.

# `pd` is a chance of default and `rate` a claim rate. Both also depend on
# something that no rule can see, so a veto has work to do.
policy_rows <- function(rows) {
  x <- data.frame(
    debt = round(stats::rnorm(rows), 2), income = round(stats::rnorm(rows), 2),
    job = sample(c("cook", "clerk", "nurse"), rows, TRUE),
    years = sample(1:4, rows, TRUE) / 4, client = sample(rows / 2, rows, TRUE)
  )
  risk <- 2 * x$debt - x$income + (x$job == "cook") - 1.5 +
    stats::rnorm(rows, sd = 0.7)
  x$pd <- stats::plogis(risk)
  x$rate <- exp(risk / 2)
  x$status <- ifelse(stats::runif(rows) < x$pd, "bad", "good")
  x$claims <- stats::rpois(rows, x$rate * x$years) / x$years
  x
}

loan_bands <- score_bands(
  approve = -Inf, refer = 0.2, decline = 0.6, .class = "bad"
)
rate_bands <- score_bands(accept = -Inf, refer = 0.5, decline = 1.5)

policies <- list(
  bands = list(threshold = loan_bands, max_changed = 0.25),
  zones = list(min_recall = c(bad = 0.9, good = 0.85)),
  rate = list(threshold = rate_bands, max_changed = 0.25),
  veto = list(threshold = c(bad = 0.3), veto = c(bad = 0.4), max_loss = 0.1),
  `veto of the other class` = list(veto = c(good = 0.7), max_loss = 0.1),
  `bands with a veto` = list(
    threshold = loan_bands, veto = c(refer = 0.3),
    min_explained = c(refer = 0.6)
  ),
  `rate with a veto` = list(
    threshold = rate_bands, veto = c(decline = 1.7), max_changed = 0.25
  )
)
kinds_of_rows <- list(
  plain = list(), weighted = list(weights = "years"),
  grouped = list(groups = "client")
)

is_rate <- function(policy) identical(policy$threshold, rate_bands)

policy_fit <- function(policy, x, ..., black_box = NULL) {
  formula <- status ~ debt + income + job
  scores <- score_column("pd", "bad")
  if (is_rate(policy)) {
    formula <- claims ~ debt + income + job
    scores <- score_column("rate")
  }
  suppressMessages(rlang::inject(partial_rules(
    formula, x, black_box = black_box %||% scores, !!!policy, ...,
    max_rules = if (is.null(policy$rules)) 6
  )))
}

# A model in R, which knows less than the columns do.
policy_model <- function(policy) {
  black_box(unseen = TRUE, function(x) {
    risk <- 2 * x$debt - x$income + (x$job == "cook") - 1.5
    if (is_rate(policy)) {
      return(exp(risk / 2))
    }
    cbind(bad = stats::plogis(risk), good = stats::plogis(-risk))
  })
}

# Half of the rows get a score on a cut-off or veto, or a double or two away.
on_the_edges <- function(x, fit) {
  decision <- fit$task$decision
  edges <- c(band_cuts(decision$bands), decision$threshold, fit$task$veto)
  name <- fit$black_box$score_column
  edges <- outer(c(edges, if (name == "pd") 1 - edges), 1 + -2:2 * 2^-52)
  x[[name]][seq_len(nrow(x) / 2)] <- sample(edges, nrow(x) / 2, TRUE)
  x
}

# The rule that decides each row, from the words of the help.
rules_by_hand <- function(fit, x, score) {
  rules <- as_rule_set(fit)
  rule <- apply(match_rules(rules, x, "all"), 1L, \(met) which(met)[1L])
  veto <- fit$spec$veto
  if (is.null(veto)) {
    return(rule)
  }
  given <- as.integer(rules$class[rule])
  named <- match(names(veto), fit$classes)
  against <- if (fit$task$ordered) given < named else given != named
  score <- if (names(veto) == "good") 1 - score else score
  replace(rule, which(against & score > veto), NA)
}

tried_policies <- grid_cases(names(policies), "bands with a veto")

for (name in tried_policies) for (kind in names(kinds_of_rows)) {
  if (kind != "plain" && grepl(" ", name)) next
  policy <- c(policies[[name]], kinds_of_rows[[kind]])
  about <- function(what) paste0(what, ": ", name, ", ", kind)
  withr::with_seed(1, {
    train <- policy_rows(1200)
    fit <- policy_fit(policy, train)
    new <- on_the_edges(policy_rows(300), fit)
  })
  score <- new[[fit$black_box$score_column]]
  expected <- augment(fit, new, black_box = TRUE)

  test_that(about("matching gives the rule that decides"), {
    expect_gt(fit$cut, 0L)
    expect_identical(expected$.rule, rules_by_hand(fit, new, score))
    expect_identical(match_rules(fit, new), expected$.rule)
    met <- first_rules(as_rule_set(fit), new, NA_integer_)
    expect_identical(identical(met, expected$.rule), is.null(policy$veto))
  })

  test_on_engines(about("SQL decides as R does"), {
    table <- copy_rows(con, new)
    columns <- c(class = ".pred_class", rule = ".rule", reason = ".reason")
    for (what in names(columns)) {
      expect_identical(
        as.character(select_values(table, as_sql(fit, con, what))),
        as.character(expected[[columns[[what]]]])
      )
    }
  })

  test_on_tables(about("a table gives what its rows do"), {
    table <- copy_rows(con, new)
    expect_same_results(augment(fit, table, black_box = TRUE), expected)
    prob <- predict(fit, new, type = "prob")
    names(prob) <- paste0(".pred_", names(prob))
    expect_same_results(predict(fit, table, type = "prob"), prob)
    slots <- replace(expected$.rule, is.na(expected$.rule), fit$cut + 1L)
    expect_equal(match_rules(fit, table)$rows, tabulate(slots, fit$cut + 1L))
    expect_equal(
      suppressMessages(tradeoff(fit, table)$coverage),
      suppressMessages(tradeoff(fit, new)$coverage)
    )
    expect_equal(
      tidy(monitor_rules(fit, table, period = 1)),
      tidy(monitor_rules(fit, new, period = 1))
    )
  })

  test_that(about("PMML decides as R does"), {
    skip_if_not_installed("xml2")
    some <- c(1:40, 281:300)
    expect_pmml_gives(
      fit, new[some, ], expected$.rule[some], expected$.pred_class[some]
    )
    path <- withr::local_tempfile()
    write_pmml(fit, path)
    notes <- xml2::xml_find_all(xml2::read_xml(path), "//*[@name='reason']")
    given <- stats::na.omit(expected$.reason)
    expect_length(setdiff(given, xml2::xml_attr(notes, "value")), 0L)
  })

  test_that(about("a rule file keeps the policy"), {
    path <- withr::local_tempfile()
    write_rules(fit, path)
    read <- expect_no_warning(read_rules(path))
    expect_identical(read$rules$decision$bands, fit$task$decision$bands)
    expect_identical(read$rules[["veto"]], fit$rules[["veto"]])
    expect_identical(read$counts, as_venn_rules(fit)$counts)
    expect_identical(match_rules(read, new), expected$.rule)
  })

  test_that(about("a monitor counts the rule that decides"), {
    monitor <- monitor_rules(fit, new, period = 1)
    tally <- monitor$tallies$decisions
    expect_equal(
      sum_by(tally$rows, tally$rule, fit$cut), tabulate(expected$.rule, fit$cut)
    )
    expect_output(print(monitor), "A monitor of")
  })

  test_that(about("refits and comparisons keep the policy"), {
    withr::local_seed(2)
    spec <- refit_spec(fit, list())
    rows <- refit_rows(fit, train, NULL, kinds_of_rows[[kind]])
    again <- suppressMessages(refit(rows, 1:1000, spec))
    asked <- c("threshold", "veto", "min_explained", "min_recall")
    expect_identical(again$spec[asked], fit$spec[asked])
    expect_identical(again$classes, fit$classes)
    comparison <- compare_fits(fit, again, new, keep_rows = TRUE)
    expect_identical(
      tidy(comparison, by = "row")$row,
      which(expected$.pred_class != predict(again, new))
    )
    expect_output(print(comparison), "The new list has")
  })

  if (kind != "plain") next

  test_that(about("stability is measured in the fit's decisions"), {
    withr::local_seed(3)
    stability <- rule_stability(fit, train, times = 2)
    expect_equal(stability$decisions, tabulate(predict(fit, train)))
    expect_gt(min(tidy(stability, by = "refit")$agreement), 0.7)
    expect_output(print(stability), "against 2 refits")
  })

  test_that(about("a previous fit hands on its policy"), {
    withr::local_seed(4)
    later <- suppressMessages(partial_rules(
      stats::reformulate(c("debt", "income", "job"), fit$layout$outcome),
      policy_rows(600), previous = fit,
      black_box = score_column(
        fit$black_box$score_column, if (!is_rate(policy)) "bad"
      )
    ))
    expect_identical(later$task$decision$bands, fit$task$decision$bands)
    expect_identical(later$task$veto, fit$task$veto)
    expect_identical(later$spec$min_explained, fit$spec$min_explained)
  })

  test_on_tables(about("a fit to a table counts the rule that decides"), {
    withr::local_seed(5)
    # Bands of a number are counted on the sample only.
    whole <- policy_fit(
      policy, copy_rows(con, train),
      sample_rows = if (is_rate(policy)) nrow(train) else 900
    )
    expect_identical(whole$classes, fit$classes)
    counted <- if (is_rate(policy)) roles else c("train", "validation", "table")
    tally <- do.call(rbind, lapply(whole$evidence[counted], `[`, 1:4))
    found <- sum_by(tally$rows, tally$rule, whole$cut)
    all <- tabulate(predict(whole, train, type = "rule"), whole$cut)
    expect_equal(found, all)
  })

  test_that(about("reasons and advice are about the fit's decisions"), {
    withr::local_seed(6)
    model <- policy_fit(policy, train, black_box = policy_model(policy))
    decided <- predict(model, new)
    worst <- if (is.ordered(decided)) levels(decided)[[3L]] else "bad"
    letters <- suppressMessages(principal_reasons(model, new, class = worst))
    expect_setequal(letters$row, which(decided == worst))
    to <- if (is.ordered(decided)) levels(decided)[[2L]] else "good"
    refused <- new[decided == worst, ]
    advice <- suppressMessages(recourse(model, refused, to))
    moved <- advice[which(advice$.changes > 0L), ]
    expect_gt(nrow(moved), 0.8 * nrow(refused))
    expect_false(worst %in% predict(model, moved))
    tally <- monitor_rules(model, new, period = 1)$tallies$decisions
    expect_equal(
      sum_by(tally$rows, tally$rule, model$cut),
      tabulate(predict(model, new, type = "rule"), model$cut)
    )
  })
}

vetoed_fit <- function(x, ...) {
  rules <- rule_set(debt <= 0.5 ~ "good", debt > 1.5 ~ "bad")
  policy_fit(list(veto = c(bad = 0.4), max_loss = Inf, rules = rules), x, ...)
}

test_that("a veto that no column serves is refused wherever rules run alone", {
  withr::local_seed(1)
  x <- policy_rows(400)
  fit <- vetoed_fit(x, black_box = policy_model(NULL))
  path <- withr::local_tempfile()
  write_rules(fit, path)
  for (rules in list(fit, as_rule_set(fit)[1], read_rules(path))) {
    expect_error(as_sql(rules, "SQLite"), "veto needs")
    expect_error(write_pmml(rules, tempfile()), "veto needs")
    expect_error(match_rules(rules, x), "veto needs")
    expect_error(venn_calibrate(rules, x, x$status), "veto needs")
  }
  expect_output(print(as_rule_set(fit)), "Veto: where")
  joined <- c(rule_set(job == "cook" ~ "bad"), fit)
  expect_error(as_sql(joined, "SQLite"), "veto needs")
  given <- list(rules = read_rules(path), max_loss = Inf)
  expect_identical(policy_fit(given, x)$task$veto, c(bad = 0.4))
  expect_null(policy_fit(given, x, veto = FALSE)$rules[["veto"]])
  expect_output(
    print(compare_fits(fit, policy_fit(given, x, veto = FALSE))), "no veto"
  )
})

test_on_tables("a table needs a score column for a veto", {
  withr::local_seed(1)
  x <- policy_rows(400)
  table <- copy_rows(con, x)
  model <- policy_model(NULL)
  fit <- vetoed_fit(x, black_box = model)
  expect_error(predict(fit, table), "veto needs")
  expect_error(tradeoff(fit, table), "veto needs")
  expect_error(monitor_rules(fit, table, period = 1), "veto needs")
  expect_error(vetoed_fit(table, black_box = model), "veto needs")
})

test_on_engines("under a veto, a bad score on any row stops the query", {
  withr::local_seed(1)
  fit <- vetoed_fit(policy_rows(400))
  for (what in c("rule", "class", "reason")) {
    run <- function(pd) {
      table <- copy_rows(con, data.frame(debt = 2, pd = c(0.5, pd)))
      select_values(table, as_sql(fit, con, what))
    }
    expect_error(run(NA), "pd is missing")
    expect_error(run(1.5), "between 0 and 1")
  }
})

test_on_engines("above a veto, no row gets the other decision", {
  withr::local_seed(1)
  fit <- vetoed_fit(policy_rows(400), threshold = c(bad = 0.4))
  x <- policy_rows(600)
  above <- x$pd > 0.4
  expect_gt(sum(above & x$debt <= 0.5), 20)
  expect_setequal(paste(predict(fit, x)[above]), "bad")
  in_sql <- select_values(copy_rows(con, x), as_sql(fit, con, "class"))
  expect_setequal(in_sql[above], "bad")
})

test_that("calibration counts vetoed rows as deferred", {
  withr::local_seed(1)
  fit <- vetoed_fit(policy_rows(400))
  x <- policy_rows(400)
  venn <- venn_calibrate(fit, x, x$status)
  expect_equal(sum(venn$counts[1L, ]), sum(x$debt <= 0.5 & x$pd <= 0.4))
  expect_error(venn_calibrate(fit, x, x$status, ordered = FALSE), "ordered")
})

test_on_engines("a number is cut anywhere, and must be finite", {
  withr::local_seed(1)
  x <- transform(policy_rows(400), rate = -300 * debt)
  bands <- score_bands(low = -Inf, fair = -250, high = 0, top = 1e300)
  fit <- suppressMessages(partial_rules(
    ~ job, x, black_box = score_column("rate", threshold = bands),
    rules = rule_set(job == "none" ~ "low")[0]
  ))
  new <- data.frame(job = "cook", rate = c(-1e305, -250, 0, 1e-300, 1e305))
  run <- \(x) select_values(copy_rows(con, x), as_sql(fit, con, "class"))
  expect_identical(run(new), c("low", "low", "fair", "high", "top"))
  new$rate[[1L]] <- Inf
  expect_error(predict(fit, new), "finite")
  if (engine != "RMariaDB") expect_error(run(new), "finite")
})

test_that("a file's bands and veto are checked, and tied to its counts", {
  withr::local_seed(1)
  path <- withr::local_tempfile()
  write_rules(policy_fit(policies$`bands with a veto`, policy_rows(600)), path)
  edited <- function(from, to) {
    other <- withr::local_tempfile()
    writeLines(sub(from, to, readLines(path), fixed = TRUE), other)
    read_rules(other)
  }
  expect_true(jsonlite::validate(paste(readLines(path), collapse = "")))
  expect_error(edited("0.2, 0.6]", "0.6, 0.2]"), "must rise")
  expect_error(edited("0.2, 0.6]", "0.2]"), "one number for each name")
  expect_error(edited('"stops": ["approve"]', '"stops": ["ok"]'), "unknown")
  expect_warning(edited("0.2, 0.6]", "0.2, 0.7]"), "was edited")
  expect_warning(rules <- edited('"above": 0.3', '"above": 0.5'), "was edited")
  expect_identical(rules$veto$above, 0.5)
})

test_that("every producer of rules takes bands as the decisions", {
  skip_on_cran()
  withr::local_seed(1)
  x <- policy_rows(600)
  new <- policy_rows(600)
  columns <- c("debt", "income", "job")
  for (policy in policies[c("bands", "rate")]) {
    model <- black_box(policy_model(policy), threshold = policy$threshold)
    y <- if (is_rate(policy)) x$claims else x$status
    fit <- policy_fit(policy, x, black_box = model)
    made <- suppressMessages(list(
      learn_rules(x[columns], model),
      learn_rules(x[columns], model, "mistakes"),
      mine_rules(x[columns], model),
      anchor_rules(x[1:5, columns], model, x[columns]),
      anchor_rules(x[1:5, columns], fit, x[columns]),
      partial_tree(x[columns], y, black_box = model)$rules
    ))
    for (rules in made) {
      expect_identical(levels(rules$class), band_names(policy$threshold))
      given <- as.character(rules$class[match_rules(rules, new)])
      expect_gt(mean(given == predict(model, new), na.rm = TRUE), 0.7)
    }
    counted <- policy_fit(policy, x, black_box = model, method = "mistakes")
    expect_gt(mean(predict(counted, new) == predict(model, new)), 0.65)
    expect_identical(made[[1L]]$decision$bands, policy$threshold)
  }
})

test_that("a rate that the package modelled is refitted from its outcome", {
  skip_on_cran()
  skip_if_not_installed("xgboost")
  withr::local_seed(1)
  x <- policy_rows(600)
  fit <- policy_fit(policies$rate, x, black_box = "xgboost", weights = "years")
  expect_gt(tidy(rule_stability(fit, x, 1), by = "refit")$agreement, 0.6)
  expect_error(rule_stability(fit, x[names(x) != "claims"]), "`y` must name")
  expect_error(monitor_rules(fit, x, 1, truth = "claims"), "no true classes")
})

test_that("a workflow hands on its veto", {
  skip_on_cran()
  skip_if_not_installed("workflows")
  withr::local_seed(1)
  x <- transform(policy_rows(400), status = factor(status))
  model <- parsnip::set_engine(
    parsnip_partial_rules(max_loss = 0.1), "partialrules",
    black_box = score_column("pd", "bad"), veto = c(bad = 0.55)
  )
  flow <- parsnip::fit(workflows::workflow(status ~ debt + pd, model), x)
  rule <- predict(flow, x, type = "raw")
  expect_identical(match_rules(as_rule_set(flow), x), rule)
  expect_match(as_sql(flow, "SQLite"), "0.55", fixed = TRUE)
})

test_that("caret and parsnip refuse bands, which are no classes", {
  expect_error(caret_partial_rules(threshold = loan_bands), "not bands")
  expect_error(
    caret_partial_rules(min_recall = c(bad = 0.9, good = 0.9)), "not bands"
  )
  skip_if_not_installed("parsnip")
  withr::local_seed(1)
  x <- transform(policy_rows(400), status = factor(status))
  model <- parsnip::set_engine(
    parsnip_partial_rules(), "partialrules", black_box = "rpart",
    threshold = loan_bands
  )
  expect_error(parsnip::fit(model, status ~ debt, x), "not bands")
})
