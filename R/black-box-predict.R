# Running a black box on new rows, and printing one.

#' Predict with a black box
#'
#' @param object,x A [black_box()].
#' @param newdata,new_data A data frame or matrix. Give either one.
#' @param type String. `"class"`, `"prob"`, or `"score"` for the number that a
#'   regression gives or that [score_bands()] cut.
#' @param ... Must be empty.
#' @return A factor, which is ordered under bands; a data frame with a column of
#'   probabilities for each class; or a numeric vector. Each has one result for
#'   each row, in order.
#' @examples
#' bb <- black_box(glm(am ~ wt, binomial, mtcars))
#' predict(bb, data.frame(wt = c(2, 4)), type = "prob")
#' @export
predict.black_box <- function(object, newdata = NULL,
                              type = c("class", "prob", "score"), ...,
                              new_data = NULL) {
  check_dots_empty()
  type <- arg_match0(type, c("class", "prob", "score"))
  x <- as_table(pick_new_data(newdata, new_data), "newdata")
  object <- upgrade(object)
  check_needs(x, object, "newdata")
  check_meanings(x, object$columns, "newdata")
  bands <- object$decision$bands
  if (type == "score" && is.null(bands) && !gives_number(object)) {
    stop_input(
      "The black box ({object$label}) has no score without {.fn score_bands}."
    )
  }
  scores <- black_box_scores(
    object, x, prob = type != "class" || !is.null(bands),
    decided = type == "class"
  )
  if (is.null(object$columns) && nrow(x) > 0L) {
    check_readings(object, x, scores, NULL)
  }
  listed <- Filter(\(spec) !isTRUE(spec$pooled), object$columns)
  warn_unseen(unseen_categories(model_input(x, object), listed))
  if (type == "class") {
    ordered <- !is.null(bands) || isTRUE(object$ordered_outcome)
    return(order_classes(scores$class, ordered))
  }
  if (type == "score") {
    return(if (nrow(x) > 0L) banded_score(scores, bands) else double())
  }
  if (is.null(scores$prob)) {
    stop_input(
      "The black box ({object$label}) gives
       {if (gives_number(object)) 'a number' else 'classes'} only."
    )
  }
  matrix_as_table(scores$prob)
}

# The model's scores for the rows `x`, in its `classes` if they are known.
run_black_box <- function(bb, x, prob, classes) {
  if (!all(vapply(bb$package, isNamespaceLoaded, NA))) {
    rlang::check_installed(bb$package, "to run this black box.")
  }
  check_needs(x, bb, "new_data")
  run <- function(x) {
    output <- withCallingHandlers(
      run_model(bb, if (bb$kind == "fitted") x else model_input(x, bb), prob),
      error = function(error) {
        if (!inherits(error, "partialrules_error")) {
          stop_input(parent = error, c(
            "The black box ({bb$label}) failed to predict.",
            i = if (bb$kind == "unknown") predict_hint
          ))
        }
      }
    )
    if (gives_number(bb)) {
      return(read_score(output, nrow(x)))
    }
    read_output(output, nrow(x), classes)
  }
  batches <- batches_by_type(x, bb$columns)
  if (is.null(batches)) {
    return(run(x))
  }
  join_scores(lapply(batches, \(rows) run(take_rows(x, rows))), unlist(batches))
}

# One set of scores from `parts`, whose rows one after another are `rows`.
join_scores <- function(parts, rows) {
  classes <- unique(unlist(lapply(parts, function(part) levels(part$class))))
  parts <- lapply(parts, express_scores, classes)
  join <- function(name, by = c) {
    take_values(do.call(by, lapply(parts, `[[`, name)), order(rows))
  }
  scores <- list(class = join("class"), prob = join("prob", rbind))
  scores$score <- join("score")
  scores
}

#' @rdname predict.black_box
#' @export
print.black_box <- function(x, ...) {
  writeLines(c(
    paste("Black box:", x$label),
    print_field("Classes", encodeString(x$classes %||% character())),
    print_field("Gives", if (gives_number(x)) "a number"),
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
