# Covers everything that the figures depend on, and the figures themselves, by
# value and not by spelling. Saved files hold it, so it must never change.
rules_checksum <- function(rules, venn) {
  conditions <- rules$conditions
  members <- rules$members
  bands <- rules$decision$bands
  names <- sort(enc2utf8(rlang::names2(rules$columns)), method = "radix")
  columns <- rules$columns[names]
  checksum_cpp(unname(c(
    list(
      rules$ordered, rules$sizes, as.character(rules$class),
      conditions$column[members], conditions$op[members]
    ),
    conditions$value[members],
    list(names, spec_types(columns)),
    lapply(columns, `[[`, "levels"),
    list(names(rules$measures)), plain_measures(rules),
    list(venn$against, colnames(venn$counts), venn$counts),
    if (!is.null(venn$draws)) c(venn$draws, list(names(venn$draws$given))),
    if (defers_unfamiliar(rules)) {
      familiar <- rules$familiar[intersect(names, names(rules$familiar))]
      c(
        list(TRUE, names(familiar)), lapply(familiar, `[[`, "gaps"),
        lapply(familiar, `[[`, "levels")
      )
    },
    if (!is.null(bands)) list(bands$class, band_names(bands), band_cuts(bands)),
    rules[["veto"]]
  )))
}

# Measures as bare vectors. Factors and the like are saved as their text.
plain_measures <- function(rules) {
  lapply(rules$measures, function(values) {
    bare <- is.numeric(values) || is.logical(values)
    if (bare) as.vector(values) else as.character(values)
  })
}
