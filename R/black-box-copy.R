# Copies of a model or function, without its workspace and some of its parts.

# What R's models call their training rows, and what they keep for each row.
row_parts <- c(
  "call", "kcall", "dots", "data", "model", "x", "y", "X", "trainingData",
  "template", "predictors", "outcomes", "extras", "case_weights", "weights",
  "prior.weights", "offset", "residuals", "fitted", "fitted.values", "fit",
  "linear.predictors", "lp", "effects", "qr", "hat", "bx", "na.action",
  "where", "votes", "predicted", "predictions", "pred", "oob.times", "inbag",
  "inbag.counts", "proximity", "localImportance", "decision.values", "index",
  "indexOut", "indexFinal", "ymatrix", "cv.fitted", "fit.preval", "foldid",
  "working.weights", "leverages", "update", "datadist"
)

# `copy(bb)` leaves out the parts whose keys are in `drops`, and `keys()`
# gives those of all that it could have. `columns` are the table's names.
new_trimmer <- function(drops, columns) {
  found <- character()
  copies <- utils::hashtab("address")
  is_dropped <- function(...) {
    found <<- union(found, paste(...))
    paste(...) %in% drops
  }
  empty_copy <- function(env) {
    if (identical(env, topenv(env)) || identical(env, emptyenv())) {
      return(env)
    }
    utils::gethash(copies, env) %||%
      utils::sethash(copies, env, new.env(parent = empty_copy(parent.env(env))))
  }
  # A `doubtful` name may be a column's or a local variable's. Of a list, only
  # the fields are kept that the `code` of some function reads.
  fields <- list()
  copy_scope <- function(env, names, doubtful, code = NULL) {
    scope <- env
    while (!identical(lean <- empty_copy(scope), scope)) {
      for (name in named_in(scope, names)) {
        key <- paste(rlang::obj_address(scope), name)
        read <- union(fields[[key]], fields_read(code, name) %||% NA)
        if (identical(read, fields[[key]])) next
        if (name %in% doubtful && is_dropped("variable", name)) next
        fields[[key]] <<- read
        value <- copy_fields(or_null(get(name, scope)), read, name)
        # A function in the list may have asked for more of it by now.
        if (identical(read, fields[[key]])) lean[[name]] <- value
      }
      scope <- parent.env(scope)
    }
    empty_copy(env)
  }
  copy_fields <- function(value, read, name) {
    some <- with_fields(value, read)
    fewer <- length(some) < length(value) && is_dropped("fields of", name)
    copy(if (fewer) some else value)
  }
  copy_parts <- function(parts, owner) {
    for (j in rev(seq_along(parts))) {
      part <- parts[[j]]
      name <- names(parts)[j] %||% ""
      if (!is.null(owner) && name %in% row_parts && may_hold_rows(part)) {
        if (is_dropped(owner, name)) {
          part <- NULL
        } else if (is.data.frame(part) && is_dropped(owner, name, "rows")) {
          part <- part[0L, , drop = FALSE]
        }
      }
      # Other matrices' row names may be read by compiled code, unchecked.
      named <- is.matrix(part) && !is.null(rownames(part)) &&
        (name %in% c(row_parts, "SV") || identical(owner, "ksvm xmatrix"))
      if (named && !is.null(owner) && is_dropped(owner, name, "row names")) {
        rownames(part) <- NULL
      }
      parts[j] <- list(copy(part, if (!is.null(owner)) paste(owner, name)))
    }
    parts
  }
  copy <- function(x, owner = NULL) {
    if (rlang::is_closure(x)) {
      return(copy_function(x, copy_scope, columns))
    }
    if (is.environment(x) || is.symbol(x) || !is.recursive(x) && !isS4(x)) {
      return(x)
    }
    if (is.call(x)) {
      x <- copy_call(x, copy)
    }
    if (inherits(x, c("recipe", "recipe_blueprint")) && is_dropped("roles")) {
      x <- without_role_levels(x)
    }
    owner <- if (is.object(x)) class(x)[[1L]] else owner
    attributes <- as.list(attributes(x))
    if (is.environment(attributes[[".Environment"]])) {
      names <- all.names(x)
      attributes$.Environment <- copy_scope(environment(x), names, names)
    }
    replace_parts(with_full_rank(x), copy_parts, attributes, owner)
  }
  copy_black_box <- function(bb) {
    read <- NULL
    if (is.function(bb[["predict"]])) {
      model <- setdiff(names(formals(bb$predict))[1L], "...")
      read <- unlist(lapply(model, fields_read, code = code_of(bb$predict)))
      bb$predict <- copy(bb$predict)
    }
    replace(bb, "model", list(copy_fields(bb$model, read, "the model")))
  }
  list(copy = copy_black_box, keys = function() found)
}

# A model within a model is searched, not dropped.
may_hold_rows <- function(part) {
  inner <- is.list(part) && is.object(part) && !is.data.frame(part)
  !inner && NROW(part) > 0L
}

# With the S3 methods of any functions among `names`.
named_in <- function(env, names) {
  held <- names(env)
  methods <- Filter(\(one) any(startsWith(one, paste0(names, "."))), held)
  c(intersect(held, names), Filter(\(one) is.function(env[[one]]), methods))
}

# Its source text may be that of a whole file.
copy_function <- function(f, copy_scope, columns) {
  if (!is.null(attr(f, "srcref"))) {
    f <- rlang::zap_srcref(utils::removeSource(f))
  }
  if (identical(environment(f), topenv(environment(f)))) {
    return(f)
  }
  words <- code_words(body(f))
  names <- free_names(code_of(f), called = TRUE)
  environment(f) <- copy_scope(
    environment(f), c(names, words), c(columns, words), code_of(f)
  )
  f
}

# A function that is written inside a formula points to its whole file. One that
# `!!` or `do.call()` put in as a value, such as a family, has its workspace.
copy_call <- function(call, copy) {
  parts <- unclass(rlang::zap_srcref(call))
  types <- vapply(as.list(parts), typeof, "")
  for (j in which(types %in% c("list", "closure"))) {
    parts[[j]] <- copy(parts[[j]])
  }
  `oldClass<-`(parts, oldClass(call))
}

code_of <- function(f) call("function", formals(f), body(f))

# The strings in `code`, which `get()` could look up, and the names it assigns.
code_words <- function(code) {
  if (!is.call(code)) {
    return(if (is.character(code)) code)
  }
  assigns <- rlang::is_call(code, c("<-", "=", "for")) && is.symbol(code[[2L]])
  c(
    if (assigns) as.character(code[[2L]]),
    unlist(lapply(as.list(code), code_words))
  )
}

# A list that another package keeps in compiled code must not be written to.
replace_parts <- function(x, copy_parts, attributes, owner) {
  if (is.list(x) && !inherits(x, "xgb.Booster")) {
    parts <- copy_parts(.subset(x, seq_along(unclass(x))), owner)
    x <- `attributes<-`(parts, attributes(x))
  }
  attributes <- copy_parts(attributes, owner)
  for (name in setdiff(names(attributes), c("class", "names", "row.names"))) {
    attr(x, name) <- attributes[[name]]
  }
  x
}

# Where a coefficient is missing, `predict.lm()` reads the training rows back
# from their QR decomposition, only to warn.
with_full_rank <- function(x) {
  if (inherits(x, "lm") && anyNA(x$coefficients) && !is.null(x$qr$pivot)) {
    x$coefficients[is.na(x$coefficients)] <- 0
    x$rank <- length(x$coefficients)
    x$qr$pivot <- seq_len(x$rank)
  }
  x
}
