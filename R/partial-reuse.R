# A black box, rules or tuning made outside the fit may have seen its held-out
# rows. Fingerprints show that where they can.

# For each such piece, by name: is it known to have seen the validation rows?
check_outside_pieces <- function(parts, rules) {
  pieces <- c(
    if (parts$layout$supplied) list("the black box" = parts$black_box$seen),
    if (parts$settings$method == "given") list("the rules" = rules$info$seen),
    if (!is.null(parts$tuning)) list("the tuning" = parts$tuning$seen)
  )
  vapply(names(pieces), function(piece) {
    validated <- reuses_rows(pieces[[piece]], parts$validation$x)
    if (validated || reuses_rows(pieces[[piece]], parts$calibration$x)) {
      report_reuse(piece, validated && !is.null(parts$settings$confidence))
    }
    validated
  }, NA)
}

# Picking one of a few settings flatters held-out figures only slightly, but a
# certificate allows for none of it.
report_reuse <- function(piece, voids_certificate) {
  if (piece == "the tuning" && !voids_certificate) {
    return(tell_user(
      "Held-out rows were used for {.arg tuning}, so their figures may flatter
       the rules a little."
    ))
  }
  warn_user(c(
    "Rows that trained {piece} are among the validation or calibration rows, so
     their figures flatter {piece}.",
    x = if (voids_certificate) "The certificate does not hold.",
    i = "Pass fresh rows, or mark those rows {.val train} in {.arg split}. The
         same seed draws the same split again."
  ))
}
