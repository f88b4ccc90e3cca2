# Running a black box on new rows, and printing one.

#' Predict with a black box
#'
#' @param object,x A [black_box()].
#' @param newdata,new_data A data frame or matrix. Give either one.
#' @param type String. `"class"` or `"prob"`.
#' @param ... Must be empty.
#' @return A factor, or a data frame with a column of probabilities for each
#'   class. Either has one result for each row, in order.
#' @examples
#' bb <- black_box(glm(am ~ wt, binomial, mtcars))
#' predict(bb, data.frame(wt = c(2, 4)), type = "prob")
#' @export
predict.black_box <- function(object, newdata = NULL,
                              type = c("class", "prob"), ..., new_data = NULL) {
  check_no_dots(...)
  type <- check_choice(type, c("class", "prob"))
  x <- as_table(pick_new_data(newdata, new_data), "newdata")
  check_needs(x, object, "newdata")
  check_reading(object, x)
  scores <- black_box_scores(object, x, prob = type == "prob")
  warn_changed_meanings(x, object$columns)
  unseen <- unseen_categories(recode_columns(x, object$columns), object$columns)
  if (length(unseen) > 0L) {
    warn_user(
      "The black box was not trained on {.val {unique(unlist(unseen))}} in
       {cli::qty(length(unseen))}column{?s} {.val {names(unseen)}}."
    )
  }
  if (type == "class") {
    return(order_classes(scores$class, object$ordered_outcome))
  }
  if (is.null(scores$prob)) {
    stop_input("The black box ({object$label}) gives classes only.")
  }
  matrix_as_table(scores$prob)
}

# Looks for signs that the model will not read the rows `x` as it read its
# training rows. It is called once for a user's table, not for every batch.
check_reading <- function(bb, x) {
  if (nrow(x) > 0L && all(bb$needs %in% names(x))) {
    check_derived_terms(bb, x)
    warn_missing_code(bb, x)
    warn_forest_text(bb, x)
  }
}

# The model's raw output for the rows `x`. It may skip probabilities if `prob`
# is FALSE.
run_black_box <- function(bb, x, prob) {
  if (!isTRUE(bb$format_version <= black_box_format)) {
    stop_input("This black box was saved by a newer version of partialrules.")
  }
  for (package in bb$package) {
    need_package(package, "This black box")
  }
  check_needs(x, bb, "new_data")
  withCallingHandlers(
    model_scorer(bb$kind)(bb, model_input(x, bb), prob),
    error = function(error) {
      if (!inherits(error, "partialrules_error")) {
        stop_input(parent = error, c(
          "The black box ({bb$label}) failed to predict.",
          i = if (bb$kind == "unknown") predict_hint
        ))
      }
    }
  )
}

#' @rdname predict.black_box
#' @export
print.black_box <- function(x, ...) {
  writeLines(c(
    paste("Black box:", x$label),
    print_field("Classes", encodeString(x$classes %||% character())),
    print_field("Decides", decision_text(x$decision)),
    print_field("Columns", encodeString(x$needs %||% character())),
    print_field("Settings", format_settings(x$settings)),
    if (!is.null(x$cv)) {
      sprintf(
        "Best of %d candidates, with a cross-validated accuracy of %.3f",
        nrow(x$cv), x$cv$accuracy[x$cv$chosen]
      )
    }
  ))
  invisible(x)
}

print_field <- function(name, values, most = 8L) {
  if (length(values) > most) {
    values <- c(values[seq_len(most)], paste(length(values) - most, "more"))
  }
  if (length(values) > 0L) paste0(name, ": ", paste(values, collapse = ", "))
}

format_settings <- function(settings) {
  values <- vapply(settings, function(value) {
    toString(format_label(if (is.numeric(value)) signif(value, 3L) else value))
  }, "")
  sprintf("%s = %s", names(settings), values)
}
