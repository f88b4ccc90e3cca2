#' Write a model report
#'
#' Renders a fit's [summary()][summary.partial_rules] as one self-contained HTML
#' file, for a validator to sign. Findings and points to look into come first.
#' Then come the rules, performance, budgets, subgroups, the data and what it
#' may have trained, and what was fitted. Of black boxes, only xgboost and
#' lightgbm have a checksum. Withheld reasons are looked for in up to 200 rows
#' of each decision.
#'
#' The file holds no rows unless you ask for `sample_reasons`, and pools or
#' withholds figures on under five rows. In the call, what you typed for other
#' functions, such as a password, shows as `<hidden>`. A failure leaves any
#' earlier file as it was.
#'
#' It needs rmarkdown, ggplot2 and pandoc. To use your own words, edit the copy
#' that `rmarkdown::draft("report.Rmd", "model-report", "partialrules")` makes.
#'
#' @inheritParams summary.partial_rules
#' @param fit A [partial_rules()] fit.
#' @param path String. The HTML file to write, replacing any that is there.
#' @param new_data Optional data frame of rows that the fit has not seen. By
#'   default, figures come from its own held-out rows.
#' @param group Optional subgroups to compare, as `by` in
#'   [summary()][summary.partial_rules].
#' @param about Optional named texts, such as `c(Purpose = "...")`.
#' @param title String.
#' @param stability Optional result of [rule_stability()] for `fit`.
#' @param previous Optional earlier fit, to compare with on `new_data`, or a
#'   result of [compare_fits()] in which `fit` is the new one.
#' @param monitoring Optional result of [monitor_rules()] for `fit`.
#' @param sample_reasons Integer. For each decision, show the
#'   [principal_reasons()] and values of so many rows that a rule decides, and
#'   as many that the black box does.
#' @return `path`, invisibly.
#' @examplesIf rlang::is_installed(c("ggplot2", "rmarkdown", "rpart"))
#' \donttest{
#' set.seed(1)
#' train <- sample(150, 100)
#' fit <- partial_rules(Species ~ ., iris[train, ], black_box = "rpart")
#' if (rmarkdown::pandoc_available()) {
#'   path <- tempfile(fileext = ".html")
#'   model_report(fit, path, iris[-train, ], group = "Species")
#' }
#' }
#' @export
model_report <- function(fit, path, new_data = NULL, group = NULL, truth = NULL,
                         title = "Model report", stability = NULL,
                         previous = NULL, monitoring = NULL,
                         sample_reasons = 0, weights = NULL, groups = NULL,
                         dictionary = NULL, about = NULL) {
  fit <- check_fit(fit)
  if (!rlang::is_string(path) || !grepl("[.]html?$", path, TRUE)) {
    stop_input(
      "{.arg path} must be a file name that ends in {.val .html}, not
       {describe_value(path)}."
    )
  }
  if (dir.exists(path) || !dir.exists(dirname(path))) {
    stop_input("{.arg path} must be a file in a folder that exists.")
  }
  if (!rlang::is_string(title)) {
    stop_input("{.arg title} must be a string, not {describe_value(title)}.")
  }
  named <- is.character(about) && rlang::is_named(about) && !anyNA(about)
  if (!is.null(about) && !named) {
    stop_input(
      "{.arg about} must be texts with names, not {describe_value(about)}."
    )
  }
  by <- by_argument(rlang::enquo(group), new_data, "group")
  # Errors and warnings are raised here, as the document shows none.
  draws <- draw_arguments(
    new_data, rlang::enquo(weights), rlang::enquo(groups), fit$layout
  )
  measure <- function(f, ...) {
    f(..., truth = truth, weights = !!draws$weights, groups = !!draws$groups)
  }
  overview <- measure(
    summary, fit, new_data, by = !!by, dictionary = dictionary
  )
  if (inherits(overview, "partial_rules_review")) {
    refuse_review()
  }
  if (is.data.frame(new_data) || is.matrix(new_data)) {
    x <- as_table(new_data)
    check_enough_rows(x, "new_data")
    overview$drift <- column_drift(fit, x)
    overview$unfamiliar <- c(sent = sum(is_unfamiliar(fit, x)), rows = nrow(x))
    overview$withheld <- withheld_reasons(fit, x)
  }
  if (overview$reused) {
    warn_user(
      "Some rows of {.arg new_data} trained the fit, so the report opens by
       saying that it flatters the fit."
    )
  }
  if (inherits(previous, "partial_rules")) {
    previous <- measure(compare_fits, previous, fit, new_data)
  }
  check_attachments(fit, stability, previous, monitoring)
  params <- list(
    overview = overview, about = about, stability = stability,
    comparison = previous, monitoring = monitoring,
    reasons = sampled_reasons(fit, new_data, sample_reasons, dictionary)
  )
  bytes <- render_report(params, title)
  if (!is_whole_page(rawToChar(bytes))) {
    stop_input(c(
      "The report was cut short as it was made, so {.val {path}} is as it was.",
      i = "Make room in {.val {tempdir()}}."
    ))
  }
  replace_file(path, bytes)
  invisible(path)
}

# On a full disk, knitr and the graphics device leave a part of a file and go
# on, and pandoc makes a well-formed page of those parts.
is_whole_page <- function(html) {
  ending <- "(?s)<!-- end of report -->.*</html>\\s*$"
  found <- gregexpr("<img\\s[^>]*>", html, perl = TRUE, useBytes = TRUE)
  grepl(ending, html, perl = TRUE, useBytes = TRUE) &&
    all(vapply(regmatches(html, found)[[1L]], is_whole_image, NA))
}

is_whole_image <- function(tag) {
  parts <- strsplit(tag, "\"", fixed = TRUE, useBytes = TRUE)[[1L]]
  start <- "data:image/png;base64,"
  data <- sub(start, "", parts[startsWith(parts, start)], fixed = TRUE)
  last <- if (length(data) == 1L) utils::tail(jsonlite::base64_dec(data), 8L)
  identical(last[1:4], charToRaw("IEND"))
}

# Evidence about another list must not be signed as this one's.
check_attachments <- function(fit, stability, previous, monitoring) {
  words <- function(rules) paste(rule_text(rules), rules$class)
  check <- function(given, rules, arg = rlang::caller_arg(given)) {
    if (!is.null(given) && !identical(words(rules), words(as_rule_set(fit)))) {
      stop_input("{.arg {arg}} is about another list than that of {.arg fit}.")
    }
  }
  makers <- c("partial_rules", "compare_fits")
  check(stability, check_class(stability, "rule_stability")$rules)
  check(previous, check_class(previous, "fit_comparison", makers)$rules$new)
  check(monitoring, as_rule_set(
    upgrade(check_class(monitoring, "rule_monitor", "monitor_rules"))$fit
  ))
}

# The reasons of the first `count` rows of each kind, with their `value`s.
sampled_reasons <- function(fit, new_data, count, dictionary = NULL) {
  if (check_count(count, 0, 100, "sample_reasons") == 0L) {
    return(NULL)
  }
  check_has_new_data(new_data, list(sample_reasons = count))
  x <- as_table(new_data)
  decided <- decide_rows(fit, x)
  kinds <- split(seq_len(nrow(x)), list(is.na(decided$rule), decided$class))
  rows <- unlist(lapply(kinds, utils::head, count), use.names = FALSE)
  # Words that were written for declines would be untrue of approvals.
  usual <- as.integer(decided$class)[rows] == usual_end(fit)
  reasons <- rbind(
    quiet_reasons(fit, x, rows[!usual], dictionary),
    quiet_reasons(fit, x, rows[usual])
  )
  reasons$rule <- decided$rule[reasons$row]
  reasons$value <- mapply(function(row, column) {
    if (!column %in% names(x)) {
      return("")
    }
    # A rounded value could seem to be on the wrong side of its rule's cut.
    value <- x[[column]][row]
    text <- format(value, digits = 15L)
    if (is.na(value)) {
      "missing"
    } else if (is_blank(text)) {
      "blank"
    } else {
      encodeString(text)
    }
  }, reasons$row, reasons$column)
  reasons
}

# The summary has said what there is to say of the table `x`.
quiet_reasons <- function(fit, x, rows, dictionary = NULL) {
  reasons <- suppressMessages(classes = "partialrules_message", {
    principal_reasons(
      fit, take_rows(x, rows), dictionary = dictionary,
      reference = if (is.null(fit[["column_summary"]])) x
    )
  })
  reasons$row <- rows[reasons$row]
  reasons
}

# For each decision, the `rows` tried and those with a reason `withheld`. NULL
# if no column is barred.
withheld_reasons <- function(fit, x, most = 200L) {
  if (length(barred_columns(fit)) == 0L) {
    return(NULL)
  }
  kinds <- split(seq_len(nrow(x)), decide_rows(fit, x)$class)
  tried <- lapply(kinds, \(rows) rows[spread_rows(length(rows), most)])
  reasons <- quiet_reasons(fit, x, unlist(tried, use.names = FALSE))
  withheld <- reasons$row[reasons$withheld]
  new_table(list(
    class = names(tried), rows = unname(lengths(tried)),
    withheld = unname(vapply(tried, \(rows) sum(rows %in% withheld), 0L))
  ))
}

# The page's bytes. Rendering writes beside its source, and a library may be
# read-only.
render_report <- function(params, title) {
  rlang::check_installed(c("ggplot2", "rmarkdown"), "to write a report.")
  template <- system.file(
    "rmarkdown", "templates", "model-report", "skeleton", "skeleton.Rmd",
    package = "partialrules"
  )
  folder <- tempfile("report")
  dir.create(folder)
  on.exit(unlink(folder, recursive = TRUE))
  source <- file.path(folder, "report.Rmd")
  file.copy(template, source, copy.mode = FALSE)
  page <- rmarkdown::render(
    source,
    params = params, envir = new.env(parent = asNamespace("partialrules")),
    # Pandoc takes metadata from its command line as plain text.
    output_options = list(pandoc_args = paste0("--metadata=title:", title)),
    quiet = TRUE
  )
  readBin(page, "raw", file.size(page))
}
