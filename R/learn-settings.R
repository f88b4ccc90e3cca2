# The learners' arguments, checked and with their defaults filled in.

learn_settings <- function(classes, method = c("regret", "mistakes"),
                           coverage = 1, min_support = NULL,
                           support_of = c("remaining", "all"),
                           max_conditions = NULL, max_rules = NULL,
                           only_class = NULL, costs = NULL,
                           control = rule_control(), monotone = NULL,
                           banded = FALSE) {
  check_class_count(classes)
  method <- arg_match0(method, c("regret", "mistakes"))
  regret <- method == "regret"
  min_support <- min_support %||% if (regret) 0 else 0.05
  control <- check_class(control, "rule_control")
  # Only a beam can afford long rules.
  long <- length(classes) > tuned$few_classes &&
    control$search %in% c("auto", "beam")
  max_conditions <- max_conditions %||%
    if (!regret) 2 else if (long) tuned$many_class_conditions else 3
  max_rules <- max_rules %||% if (regret) max(25, 2 * length(classes)) else Inf
  list(
    method = method, classes = classes, coverage = check_coverage(coverage),
    min_support = check_number(min_support, 0, 1),
    support_of = arg_match0(support_of, c("remaining", "all")),
    max_conditions = check_count(max_conditions, 1, 20),
    max_rules = check_count(max_rules, 0, Inf),
    only_class = check_only_class(only_class, classes),
    costs = check_costs(costs, classes),
    monotone = check_monotone(monotone, classes, banded), control = control
  )
}

# The first check gives the plainer message, for a percentage such as 80.
check_coverage <- function(coverage) {
  check_number(coverage, 0, 1)
  check_number(coverage, 0, 1, open = "min")
}

check_only_class <- function(only_class, classes) {
  if (is.null(only_class)) {
    return(NULL)
  }
  if (length(only_class) == 0L || !all(format_label(only_class) %in% classes)) {
    stop_input(
      "{.arg only_class} must be {.or {.val {classes}}}, not
       {describe_value(only_class)}."
    )
  }
  intersect(classes, format_label(only_class))
}

# The numbers of the classes that a rule may give.
rule_classes <- function(settings) {
  match(settings$only_class %||% settings$classes, settings$classes)
}
