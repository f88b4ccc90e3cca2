# The table that Anchors perturbs: the reference rows, then the rows to explain
# unless they are the same. It keeps the user's own column types, because the
# black box reads it.

stack_tables <- function(reference, x) {
  if (identical(reference, x)) {
    return(x)
  }
  conform_columns(x, describe_columns(reference), "x", warn = FALSE)
  # A column with no values has no type, and must not change the reference's.
  columns <- Map(function(known, new) {
    if (all(is.na(new))) take_values(known, rep(NA_integer_, nrow(x))) else new
  }, reference, .subset(x, names(reference)))
  as_table(rbind(reference, new_table(columns, nrow(x))))
}

# Where an ordered factor of `x` ranks the reference's levels among further
# ones, the reference takes its levels. `rbind()` would put the new ones on top.
with_fuller_orders <- function(reference, x) {
  for (name in intersect(names(Filter(is.ordered, x)), names(reference))) {
    known <- reference[[name]]
    levels <- levels(x[[name]])
    agree <- identical(intersect(levels, levels(known)), levels(known))
    if (is.ordered(known) && agree) {
      reference[[name]] <- factor(known, levels)
    }
  }
  reference
}

# The columns that conditions may test. A label of unknown rank can meet no
# bound, so its column is tested as plain categories.
anchor_columns <- function(table, reference, x, black_box, rule_columns) {
  read <- names(table) %in% names(take_needed(table, black_box))
  columns <- screen_columns(take_columns(table, which(read)), "reference")
  # A column that the model does not read is allowed, and of no use.
  columns <- pick_rule_columns(
    list(x = table, columns = columns),
    if (!is.null(rule_columns)) setdiff(rule_columns, names(table)[!read]),
    black_box
  )
  # A row's anchor may name its own category, however rare.
  for (name in names(Filter(function(spec) isTRUE(spec$pooled), columns))) {
    spec <- describe_column(table[[name]], name)
    own <- as.character(conform_column(x[[name]], spec, name, "x"))
    columns[[name]] <- pool_levels(spec, table[[name]], own)
  }
  for (name in names(columns)[spec_types(columns) == "ordered"]) {
    if (!all(observed_classes(table[[name]]) %in% levels(reference[[name]]))) {
      columns[[name]]$type <- "category"
    }
  }
  columns
}

# Cuts come from the reference. A column whose reference values could leave a
# row to explain without any condition is cut on all rows. The measure `spare`
# marks the finer cuts, which are tried only for rows left without an anchor.
anchor_items <- function(table, reference_rows, columns, bins, control) {
  reference <- take_rows(table, seq_len(reference_rows))
  suffices <- unlist(Map(function(known, all, spec) {
    spec$type != "category" && anyNA(known) == anyNA(all) &&
      sum(!is.na(unique(known))) > 2L
  }, reference, table, columns))
  items_for <- function(bins) {
    join_items(
      table_items(reference, columns[suffices], bins, control),
      table_items(table, columns[!suffices], bins, control)
    )
  }
  usual <- items_for(bins)
  all <- join_items(usual, items_for(min(most_bins, 4L * bins)))
  all <- take_rows(all, unique(first_equal(all)))
  item_rules(all, columns, list(spare = seq_len(nrow(all)) > nrow(usual)))
}

# What the search calls for the classes of perturbed rows, as numbers in
# `classes`. Its edits are listed for the columns named `edited`.
perturbed_classifier <- function(table, edited, black_box, classes) {
  place <- match(names(table), edited)
  # `Map()` is slow to take the columns of a data frame.
  table <- unclass(table)
  function(rows, at, from) {
    perturbed <- new_table(rows = length(rows), Map(function(column, at, from) {
      take_values(column, if (is.null(at)) rows else replace(rows, at, from))
    }, table, at[place], from[place]))
    # Whatever the package had to say of these values, it said for `x`.
    class <- suppressWarnings(
      black_box_scores(black_box, perturbed, prob = FALSE)$class,
      classes = "partialrules_warning"
    )
    match(levels(class), classes, nomatch = 0L)[class]
  }
}
