# The key "seen" of a rules file: fingerprints of the rows that chose the rules.

seen_json <- function(seen) {
  if (is.null(seen)) {
    return(NULL)
  }
  fingerprints <- vapply(seen_fingerprints(seen), function(fingerprint) {
    columns <- mask_fingerprint(fingerprint)$columns
    json_object(
      columns = json_array(unlist(Map(column_json, names(columns), columns))),
      hashes = json_array(json_numbers(fingerprint$hashes)),
      counts = json_array(sprintf("%d", fingerprint$counts)),
      limit = json_numbers(fingerprint$limit)
    )
  }, "")
  fields <- c(
    rows = json_block(fingerprints, "    "),
    tables = if (!is.null(seen[["table"]])) json_array(json_text(seen$table))
  )
  json_block(json_pairs(fields), "  ", c("{", "}"))
}

read_seen <- function(json) {
  if (is.null(json)) {
    return(NULL)
  }
  place <- "\"seen\""
  read_object(json, place, "rows", "tables")
  entries <- read_array(json[["rows"]], key_place(place, "rows"))
  new_seen(
    lapply(entries, read_fingerprint, key_place(place, "rows")),
    read_texts(json[["tables"]] %||% list(), key_place(place, "tables"))
  )
}

read_fingerprint <- function(entry, place) {
  read_object(entry, place, c("columns", "hashes", "counts", "limit"))
  numbers <- function(key, type) {
    at <- key_place(place, key)
    read_scalars(read_array(entry[[key]], at), paste(at, "item"), type)
  }
  fingerprint <- list(
    columns = read_columns(entry[["columns"]]),
    hashes = numbers("hashes", "double"), counts = numbers("counts", "integer"),
    limit = read_scalar(entry[["limit"]], key_place(place, "limit"), "double"),
    masked = TRUE
  )
  sizes <- lengths(fingerprint)
  whole <- all(sizes > 0L) && sizes[["hashes"]] == sizes[["counts"]] &&
    all(fingerprint$counts > 0L) && !"any" %in% spec_types(fingerprint$columns)
  if (!whole) {
    stop_at(place, "has a damaged fingerprint. Restore it or remove \"seen\".")
  }
  fingerprint
}
