# A spec is what the user asked for, under the names of the arguments, with NULL
# for a default. A refit is the same spec on other rows. It also has:
# * `maker`: "regret", "mistakes", "given" or "tree", an entry of `makers`.
# * `supplied`: is the black box already fitted? If the package is to fit it,
#   `black_box` is the method's name.
# * `given`: the objects that came with the call, which a fit does not keep.

# `...` are the budgets' limits and the learner's arguments. `growth` has the
# settings of a tree, if one is to make the rules.
new_spec <- function(black_box = NULL, max_loss = NULL, confidence = NULL,
                     split = NULL, rules = NULL, ..., rule_columns = NULL,
                     tuning = NULL, threshold = NULL, previous = NULL,
                     defer_unfamiliar = TRUE, min_explained = NULL,
                     veto = NULL, growth = NULL) {
  asked <- list(max_loss = max_loss, ...)
  known <- rlang::names2(asked) %in% c(learner_arguments(), budget_arguments())
  rlang::inject(rlang::check_dots_empty0(!!!asked[!known]))
  asked <- add_tuning(Filter(Negate(is.null), asked), tuning, rules)
  by_name <- is.null(black_box) || is.character(black_box)
  supplied <- !by_name && !is.function(black_box)
  model <- if (supplied) black_box(black_box) else black_box
  ready <- lapply(list(rules = rules, previous = previous), function(list) {
    if (!is.null(list)) as_rule_set(list)
  })
  # A ready list keeps its bands and veto, unless the call says otherwise.
  kept <- ready$rules %||% ready$previous
  if (is.null(threshold_limit(asked))) {
    threshold <- threshold %||% (if (supplied) model$decision$bands) %||%
      if (is.null(asked$costs)) kept$decision$bands
  }
  veto <- if (!isFALSE(veto)) {
    veto %||% stats::setNames(kept$veto$above, kept$veto$decision)
  }
  budgeted <- any(budget_arguments() %in% names(asked))
  if (inherits(previous, "partial_rules") && !budgeted) {
    min_explained <- min_explained %||% check_fit(previous)$spec$min_explained
  }
  check_compatible(
    asked, threshold, rules,
    list(previous = previous, min_explained = min_explained)
  )
  by_row <- is.character(split) || is.factor(split)
  c(asked, list(
    maker = if (!is.null(growth)) {
      "tree"
    } else if (!is.null(rules)) {
      "given"
    } else {
      arg_match0(asked$method %||% "regret", c("regret", "mistakes"), "method")
    },
    black_box = if (by_name) resolve_method(black_box),
    supplied = supplied, growth = growth, split = split_shares(split),
    confidence = if (!is.null(confidence)) {
      check_number(confidence, 0.5, 1, open = "max")
    },
    threshold = threshold, rule_columns = rule_columns,
    min_explained = min_explained, veto = veto,
    defer_unfamiliar = check_flag(defer_unfamiliar),
    given = list(
      black_box = model, rules = ready$rules, previous = ready$previous,
      tuning = tuning, roles = if (by_row) split
    )
  ))
}

learner_arguments <- function() {
  setdiff(names(formals(learn_settings)), c("classes", "banded"))
}

spec_bands <- function(spec) {
  if (inherits(spec$threshold, "score_bands")) spec$threshold
}

decides_by_number <- function(spec) {
  cuts_number(list(bands = spec_bands(spec)))
}

# `steering` has the arguments that only the default learner heeds.
check_compatible <- function(asked, threshold, rules, steering) {
  learning <- setdiff(learner_arguments(), c("costs", "control", "monotone"))
  steered <- names(Filter(Negate(is.null), steering))
  if (identical(asked$method, "mistakes") && length(steered) > 0L) {
    stop_input("{.arg {steered}} need{?s/} {.code method = \"regret\"}.")
  }
  idle <- c(intersect(names(asked), learning), steered)
  if (!is.null(rules) && length(idle) > 0L) {
    stop_input(
      "{.arg {idle}} cannot be used with a ready list in {.arg rules}."
    )
  }
  asked$threshold <- threshold
  priced <- intersect(names(asked), budget_arguments("need_outcomes"))
  priced <- Filter(\(arg) !identical(asked[[arg]], Inf), priced)
  if (decides_by_number(asked) && length(priced) > 0L) {
    stop_input(c(
      "{.arg {priced}} cannot limit bands of a number, whose cost is in its own
       units and has no bound.",
      i = "Use {.arg max_changed}."
    ))
  }
  setters <- c("threshold", "costs", budget_arguments("sets_threshold"))
  rivals <- setters[lengths(asked[setters]) > 0L]
  if (length(rivals) > 1L) {
    stop_input(
      "{.arg {rivals}} cannot be used together, as each sets the threshold."
    )
  }
}

# The learner's settings, checked against the decisions and with their defaults.
spec_learner <- function(spec, decisions) {
  given <- spec[intersect(names(spec), learner_arguments())]
  zones <- zone_names(spec)
  # A rule for the middle zone would cost no recall, and so have no limit.
  given$only_class <- given$only_class %||% zones[-2L]
  banded <- !is.null(c(spec_bands(spec), zones))
  learner <- rlang::inject(learn_settings(decisions, !!!given, banded = banded))
  # Copying a black box's very decisions takes longer rules.
  copies <- spec$maker == "regret" && limits_without_outcomes(spec)
  if (copies && is.null(spec$max_conditions)) {
    learner$max_conditions <- learner$max_conditions + 1L
  }
  learner
}

# What a fit keeps, which is the same on any machine.
lasting_spec <- function(spec) {
  if (!is.null(spec$control)) {
    spec$control[machine_settings] <- NULL
  }
  spec[names(spec) != "given"]
}

# A fit's spec with other arguments, for the same `black_box` or a new one.
respecify <- function(spec, black_box, changes = list()) {
  arguments <- spec[setdiff(names(spec), c("maker", "supplied"))]
  # Refits are asked only for decisions, so their black box may know the rows.
  black_box$unseen <- TRUE
  arguments["black_box"] <- list(spec$black_box %||% black_box)
  control <- unclass(spec$control)
  arguments$control <- rlang::inject(rule_control(!!!control, progress = FALSE))
  arguments[names(changes)] <- changes
  do.call(new_spec, arguments, quote = TRUE)
}
