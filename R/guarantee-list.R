#' Theorem 3: how close Algorithm 1 comes to the best list
#'
#' `list_guarantee()` gives the settings of [learn_rules()] under which Theorem
#' 3 of Frost et al. (2024) holds, and its three bounds. `guarantee_status()`
#' says whether it applies to a fit, and if not, why not.
#'
#' @section What is promised:
#' Suppose that some list of `k` rules covers the share `coverage` of the
#' training rows, and is wrong on the share `mistakes` of those. Algorithm 1
#' then gives at most `k / alpha` rules that cover at least
#' `(1 - beta) * coverage`, with at most `mistakes / (beta - alpha)`.
#'
#' The search must be exact, and must be able to write the supposed list as
#' rules that do not overlap, each of at most `max_conditions` conditions. That
#' is so for a list of up to `max_conditions` single conditions, and for the
#' leaves of a tree of that depth with one condition at each split, provided
#' that:
#' * Their conditions are the learner's own. Cuts between those of the `bins`,
#'   and the rarest of more than 255 categories, are not.
#' * The columns that they test have no missing values. A missing value meets
#'   neither a condition nor its opposite, so it would pass on to the next rule
#'   of a list where no conjunction can follow it.
#'
#' The bounds are about the whole list on its training rows, as shares of weight
#' if there are weights. [partial_rules()] may cut the list to less coverage.
#' For new rows, see [rows_needed()].
#'
#' @param k Integer. The number of rules in the supposed list.
#' @param coverage Number in (0, 1]. Its coverage.
#' @param mistakes Number in \[0, 1\]. Its share of mistakes on covered rows.
#' @param alpha,beta Numbers with `0 < alpha < beta < 1`. The defaults give four
#'   times the rules, half the coverage and four times the mistakes.
#' @param max_conditions Integer. The length of the supposed rules once they do
#'   not overlap: `k` for a list of single conditions, or a tree's depth.
#' @param fit A [partial_rules()] fit.
#' @return `list_guarantee()` gives a list of class `list_guarantee` with:
#'   * `settings`: a list of arguments for [learn_rules()] or [partial_rules()].
#'   * `bounds`: a data frame of one row, with the most `rules`, the least
#'     `coverage` and the most `mistakes`. `sharper_rules` is the smaller bound
#'     that the proof gives, `k * (1 - beta) / alpha` rounded up.
#'
#'   `guarantee_status()` gives a list of class `guarantee_status` with the flag
#'   `applies`, the character vector `why_not`, and a `text` that says what is
#'   promised or why nothing is.
#' @inherit learn_rules references
#' @examples
#' # Two single conditions cover 64% of iris, with under 2% of mistakes.
#' promise <- list_guarantee(k = 2, coverage = 0.64, mistakes = 0.02)
#' promise
#' do.call(learn_rules, c(list(iris[1:4], iris$Species), promise$settings))
#' @examplesIf rlang::is_installed("rpart")
#' set.seed(1)
#' guarantee_status(partial_rules(Species ~ ., iris, black_box = "rpart"))
#' @export
list_guarantee <- function(k, coverage, mistakes, alpha = 0.25, beta = 0.5,
                           max_conditions = k) {
  k <- check_count(k)
  coverage <- check_coverage(coverage)
  mistakes <- check_number(mistakes, 0, 1)
  alpha <- check_number(alpha, 0, 1, open = c("min", "max"))
  beta <- check_number(beta, alpha, 1, open = c("min", "max"))
  reached <- (1 - beta) * coverage
  structure(class = "list_guarantee", list(
    settings = list(
      method = "mistakes", coverage = reached,
      min_support = alpha * coverage / k, support_of = "all",
      max_conditions = check_count(max_conditions),
      control = rule_control(search = "exact")
    ),
    # The sharper bound is never the larger: before rounding, the two differ by
    # k * beta / alpha > 1. `signif()` keeps 3 / 0.1 from becoming 29.
    bounds = new_table(list(
      rules = floor(signif(k / alpha, 14L)), coverage = reached,
      mistakes = min(1, mistakes / (beta - alpha)),
      sharper_rules = ceiling(signif(k * (1 - beta) / alpha, 14L))
    ))
  ))
}

#' @export
print.list_guarantee <- function(x, ...) {
  settings <- x$settings
  bounds <- x$bounds
  writeLines(c("Learn a list with", paste0("  ", c(
    "method = \"mistakes\", support_of = \"all\",",
    paste0(
      "min_support = ", short_number(settings$min_support), ", coverage = ",
      short_number(settings$coverage), ", max_conditions = ",
      settings$max_conditions, ","
    ),
    "control = rule_control(search = \"exact\")"
  ))))
  write_notes(paste0(
    "If the supposed list exists, the result has at most ",
    count_text(bounds$rules, "rule"), ", covers at least ",
    format_share(bounds$coverage), " of the training rows, and is wrong on at ",
    "most ", format_share(bounds$mistakes), " of those.",
    if (bounds$sharper_rules < bounds$rules) {
      paste0(
        " That is the theorem as stated. Its proof gives a sharper bound of ",
        count_text(bounds$sharper_rules, "rule"), "."
      )
    }
  ))
  invisible(x)
}

#' @rdname list_guarantee
#' @export
guarantee_status <- function(fit) {
  fit <- check_fit(fit)
  why_not <- guarantee_obstacles(fit)
  applies <- length(why_not) == 0L
  text <- if (applies) {
    guarantee_text(fit)
  } else {
    paste0(
      "Frost et al.'s Theorem 3 does not apply: ",
      paste(why_not, collapse = "; "), "."
    )
  }
  structure(class = "guarantee_status", list(
    applies = applies, why_not = why_not, text = text
  ))
}

#' @export
print.guarantee_status <- function(x, ...) {
  write_notes(x$text)
  invisible(x)
}

# A fit's support l and coverage s match a supposed list with alpha = k l / c
# and beta = 1 - s / c, so 0 < alpha < beta asks for l > 0 and c > s + k l.
guarantee_obstacles <- function(fit) {
  settings <- fit_learner(fit)
  info <- fit$rules$info
  if (fit$spec$maker != "mistakes") {
    return("the list was not learned with `method = \"mistakes\"`")
  }
  as.character(c(
    if (settings$support_of != "all") "`support_of` is not \"all\"",
    if (settings$min_support == 0) "`min_support` is 0",
    if (settings$coverage + settings$min_support >= 1) {
      "`coverage` and `min_support` add up to 1 or more"
    },
    if (!is.null(settings$costs)) "the rules were chosen by `costs`",
    if (is.null(settings$costs) && !is.null(fit$task$priced)) {
      "the rules were chosen by the costs of the black box's decision"
    },
    if (!is.null(settings$monotone)) "`monotone` bars some rules",
    if (!is.null(fit$task$veto)) "`veto` takes some rows from the rules",
    if (!fit$task$labelled) "the fit used no outcomes",
    if (!info$exact) "the search used a beam",
    if (info$stop != "coverage") {
      paste0("`", info$stop, "` stopped the list short of `coverage`")
    }
  ))
}

guarantee_text <- function(fit) {
  settings <- fit_learner(fit)
  support <- short_number(settings$min_support)
  coverage <- short_number(settings$coverage)
  paste0(
    "Frost et al.'s Theorem 3 applies to the whole list on its training rows. ",
    "If k rules ",
    if (!is.null(settings$only_class)) "for the same class ",
    "that do not overlap, each of at most ", settings$max_conditions,
    " of the learner's conditions, cover a share c > ", coverage, " + ",
    support, " k with a share b of mistakes, then its own share is at most ",
    "b c / (c - ", coverage, " - ", support, " k).",
    if (fit$rules$info$has_missing) {
      " Lists that test a column with missing values may have no such form."
    },
    if (fit$cut < length(fit$rules)) " The cut gives up the bound on coverage."
  )
}
