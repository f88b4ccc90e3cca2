# What rules have `seen` is one fingerprint or, once sets are joined, a list of
# them in `several`. Either may have the signatures of database tables in
# `table`.

seen_fingerprints <- function(seen) {
  if (!is.null(seen[["hashes"]])) {
    return(list(seen[names(seen) != "table"]))
  }
  seen[["several"]]
}

new_seen <- function(fingerprints, tables = NULL) {
  fingerprints <- unique(fingerprints)
  seen <- if (length(fingerprints) == 1L) {
    fingerprints[[1L]]
  } else if (length(fingerprints) > 1L) {
    list(several = fingerprints)
  }
  if (length(tables) > 0L) {
    seen$table <- unique(tables)
  }
  seen
}

# All that a list of rule sets has seen, from the `seen` of each.
join_seen <- function(seens) {
  new_seen(
    do.call(c, lapply(seens, seen_fingerprints)),
    unlist(lapply(seens, `[[`, "table"))
  )
}

# A file is handed to others, and a fingerprint knows the categories of columns
# that no rule tests. So it goes there with digests in their place.
mask_fingerprint <- function(fingerprint) {
  if (!isTRUE(fingerprint$masked)) {
    fingerprint$columns <- lapply(fingerprint$columns, function(spec) {
      spec$levels <- if (has_levels(spec)) label_digests(spec$levels)
      spec
    })
    fingerprint$masked <- TRUE
  }
  fingerprint
}

label_digests <- function(labels) {
  vapply(labels, function(one) checksum_cpp(list(one)), "", USE.NAMES = FALSE)
}

# The fingerprint's columns, with the labels that `x` can give back to them.
unmasked_columns <- function(fingerprint, x) {
  columns <- fingerprint$columns
  if (!isTRUE(fingerprint$masked)) {
    return(columns)
  }
  check_has_columns(x, names(columns), "x")
  for (name in names(Filter(has_levels, columns))) {
    labels <- describe_column(x[[name]], name)$levels
    place <- match(label_digests(labels), columns[[name]]$levels)
    columns[[name]]$levels[place[!is.na(place)]] <- labels[!is.na(place)]
  }
  columns
}
