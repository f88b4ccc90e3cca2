# What a rule set knows beside its rules, and how that is handed on.

# Fields that a rule set has only where they apply:
# * `rule_names`: one for each rule, "" if it has none.
# * `decision`: from `new_decision()`, by which the rules are judged.
# * `familiar`, `defer_unfamiliar`: see rules-unfamiliar.R.
# * `transformed`: see rules-pipeline.R.
# * `veto`: see rules-veto.R.
# * `unpooled`: may the lists of categories hold rare ones? See upgrade.R.
trait_names <- c(
  "rule_names", "decision", "familiar", "defer_unfamiliar", "transformed",
  "veto", "unpooled"
)

rule_traits <- function(rules) {
  Filter(Negate(is.null), unclass(rules)[trait_names])
}

# Sets those of `traits` that are named, or removes them if NULL.
with_traits <- function(rules, traits) {
  fields <- unclass(rules)
  all <- rule_traits(rules)
  all[names(traits)] <- traits
  all$familiar <- all[["familiar"]][
    intersect(names(rules$columns), names(all[["familiar"]]))
  ]
  all$transformed <- intersect(names(rules$columns), all[["transformed"]])
  if (!any(nzchar(all[["rule_names"]]))) {
    all$rule_names <- NULL
  }
  all <- Filter(length, all[trait_names])
  structure(
    c(fields[setdiff(names(fields), trait_names)], all), class = class(rules)
  )
}

joined_traits <- function(sets) {
  field <- function(name) lapply(sets, `[[`, name)
  familiar <- do.call(c, field("familiar"))
  list(
    rule_names = unlist(lapply(sets, function(set) {
      set$rule_names %||% character(length(set))
    })),
    decision = shared_decision(field("decision")),
    # The first set to know a column goes on treating it as it did.
    familiar = familiar[!duplicated(names(familiar))],
    defer_unfamiliar = unlist(field("defer_unfamiliar"))[1L],
    transformed = unlist(field("transformed")),
    veto = shared_veto(field("veto")),
    unpooled = unlist(field("unpooled"))[1L]
  )
}

# What is printed under any rules that have such traits.
trait_notes <- function(rules) {
  c(unfamiliar_note(rules), veto_note(rules), transformed_note(rules))
}
