#' Write a model report
#'
#' Renders one self-contained HTML file with a fit's rules, its trade-off, the
#' intervals, recall for each class, the certificate and, if asked, the figures
#' of [coverage_by_group()]. The file holds no rows of data, and needs no
#' network to be written or read.
#'
#' It needs the packages rmarkdown and ggplot2, and pandoc, which comes with
#' RStudio. For a report in your own words, edit the template that
#' `rmarkdown::draft("report.Rmd", "model-report", "partialrules")` copies.
#'
#' @inheritParams coverage_by_group
#' @param path String. The HTML file to write, replacing any that is there.
#' @param new_data Optional data frame of rows that the fit has not seen, for
#'   the trade-off, the loss, recall and the groups. The figures beside each
#'   rule always come from the fit's own held-out rows.
#' @param group Optional name of a column of `new_data`, or a vector with a
#'   value for each row.
#' @param title String.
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
                         title = "Model report") {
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
  if (!is.null(group)) {
    if (is.null(new_data)) {
      stop_input("{.arg group} needs {.arg new_data}.")
    }
    as_groups(group, as_table(new_data))
  }
  # Errors and warnings are raised here, as the document shows none.
  summary(check_fit(fit), new_data, truth)
  folder <- tempfile("report")
  dir.create(folder)
  on.exit(unlink(folder, recursive = TRUE))
  params <- list(fit = fit, new_data = new_data, truth = truth, group = group)
  page <- render_report(folder, params, title)
  if (!file.copy(page, path, overwrite = TRUE)) {
    stop_input("Could not write {.file {path}}.")
  }
  invisible(path)
}

# Rendering writes beside its source, and a library may be read-only.
render_report <- function(folder, params, title) {
  for (package in c("ggplot2", "rmarkdown")) {
    need_package(package, "A report")
  }
  template <- system.file(
    "rmarkdown", "templates", "model-report", "skeleton", "skeleton.Rmd",
    package = "partialrules"
  )
  source <- file.path(folder, "report.Rmd")
  file.copy(template, source, copy.mode = FALSE)
  rmarkdown::render(
    source,
    params = params, envir = new.env(parent = asNamespace("partialrules")),
    # Pandoc takes metadata from its command line as plain text.
    output_options = list(pandoc_args = paste0("--metadata=title:", title)),
    quiet = TRUE
  )
}
