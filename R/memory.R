# A failed allocation in compiled code becomes an error that gives the way out.
# Every function named `*_cpp` is guarded as the package is built, so a new one
# needs nothing. It may add its own advice to `memory_advice()`.

memory_advice <- function(binding) {
  switch(binding,
    encode_table_cpp = , greedy_list_cpp = , regret_lists_cpp = c(
      "There is not enough memory to search for rules.",
      i = "Use fewer rows, columns, classes, {.arg bins} or {.arg threads}, or
           pass {.code control = rule_control(search = \"beam\")}."
    ),
    nearest_rows_cpp = c(
      "There is not enough memory to make synthetic rows.",
      i = "Use fewer columns, or pass
           {.code control = rule_control(synthetic_rows = 0)}."
    ),
    mine_rules_cpp = c(
      "There is not enough memory to mine rules.",
      i = "Use fewer rows, columns or {.arg bins}, lower {.arg max_rules} or
           {.arg max_conditions}, or raise {.arg min_support}."
    ),
    anchor_rules_cpp = c(
      "There is not enough memory to find anchors.",
      i = "Use fewer rows in {.arg x} or {.arg reference}, fewer columns or
           {.arg bins}, or a smaller {.arg beam_width}."
    ),
    match_first_cpp = , match_all_cpp = c(
      "There is not enough memory to match rows to rules.",
      i = "Use fewer rows or rules at a time."
    ),
    tally_labels_cpp = , average_scores_cpp = c(
      "There is not enough memory to measure the rules.",
      i = "Use fewer rules, classes or {.arg threads}."
    ),
    c(
      "There is not enough memory for this call.",
      i = "Use fewer rows, columns or rules at a time, or remove large objects."
    )
  )
}

# R's own allocator, which makes the results, fails with no class of its own and
# in the user's language.
is_failed_allocation <- function(error) {
  templates <- gettext(domain = "R", c(
    "cannot allocate vector of size %0.1f Gb",
    "cannot allocate vector of size %0.1f Mb",
    "cannot allocate vector of size %0.f Kb",
    "vector memory exhausted (limit reached?)",
    "vector memory limit of %0.1f %s reached, see mem.maxVSize()"
  ))
  patterns <- gsub("%[0-9.$]*[fs]", "\\\\E.+\\\\Q", templates)
  pattern <- paste0("^\\Q", patterns, "\\E$", collapse = "|")
  inherits(error, c(
    "std::bad_alloc", "std::bad_array_new_length", "std::length_error"
  )) || grepl(pattern, conditionMessage(error), perl = TRUE)
}

guard_memory <- function(binding, name) {
  force(binding)
  force(name)
  function(...) {
    withCallingHandlers(binding(...), error = function(error) {
      if (is_failed_allocation(error)) {
        stop_input(memory_advice(name))
      }
      # Starting a thread, which needs memory for a stack, is the core's only
      # call on the system.
      if (inherits(error, "std::system_error")) {
        stop_input(c(
          "The system has no room for another thread.",
          i = "Lower {.arg threads} in {.fn rule_control}, or set
               {.code options(partialrules.threads = 1)}."
        ))
      }
    })
  }
}

# Files are read in the C locale's order, so `RcppExports.R` has been read.
local({
  namespace <- topenv()
  for (name in ls(namespace, pattern = "_cpp$")) {
    namespace[[name]] <- guard_memory(namespace[[name]], name)
  }
})
