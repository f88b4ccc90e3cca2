# Errors, warnings and notes. Users' text goes in through `{}` interpolation,
# which cli does not evaluate again; it is never pasted into a template.

stop_input <- function(message, ..., envir = parent.frame()) {
  cli::cli_abort(
    message, ..., class = "partialrules_error", call = user_call(),
    .envir = envir
  )
}

warn_user <- function(message, class = NULL, envir = parent.frame()) {
  class <- c(class, "partialrules_warning")
  cli::cli_warn(message, class = class, .envir = envir)
}

tell_user <- function(message, envir = parent.frame()) {
  cli::cli_inform(message, class = "partialrules_message", .envir = envir)
}

# The outermost call into this package, which is the one that the user typed.
user_call <- function() {
  namespace <- environment(user_call)
  for (frame in seq_len(sys.nframe())) {
    if (identical(environment(sys.function(frame)), namespace)) {
      return(sys.frame(frame))
    }
  }
}

# How a rejected value reads after "not": itself if short, otherwise its type.
describe_value <- function(x) {
  if (is.atomic(x) && length(x) == 1L && !is.object(x)) {
    return(deparse(x, control = NULL))
  }
  if (is.null(x)) {
    return("NULL")
  }
  sprintf("a <%s> of length %.0f", class(x)[[1L]], length(x))
}
