#' Rules as PMML
#'
#' Writes a list for a decision engine, in the Predictive Model Markup Language,
#' version 4.4. It decides each row as [match_rules()] does, by the first rule
#' that the row meets.
#'
#' The model is a `TreeModel` of one level, with a node for each rule, which
#' carries its reason in an `Extension`. It has two outputs:
#' * `.pred_class`: the rule's class, or `deferred`.
#' * `.rule`: the rule's number, or a name that starts with `deferred`.
#'
#' If the black box is a [score_column()], the file holds the whole decision,
#' with any bands and veto, and `.pred_class` is `deferred` only where a score
#' is invalid, or is needed and missing. No other black box is written, so a
#' veto without a score column is refused.
#'
#' The engine must be given numbers as doubles, labelled columns as their codes,
#' dates as days since 1970, and date-times as seconds since 1970 in UTC. Some
#' engines read empty text as a missing value. Codes that meant missing in
#' training are declared as missing.
#'
#' @inheritParams as_sql
#' @param path String. The file to write. An existing one is replaced.
#' @param deferred String. What the engine predicts for a row that is left to
#'   the black box. It must not be one of the classes.
#' @return `x`, invisibly.
#' @seealso [as_sql()] for a database, and [write_rules()] for a file that R can
#'   read again.
#' @examples
#' rules <- rule_set(mpg > 25 ~ "manual", wt > 3.5 & cyl == 8 ~ "automatic")
#' path <- tempfile(fileext = ".pmml")
#' write_pmml(rules, path)
#' writeLines(readLines(path))
#' @export
write_pmml <- function(x, path, deferred = "deferred") {
  fit <- ready_to_export(x)
  check_path(path)
  rules <- with_veto(as_rule_set(fit))
  classes <- levels(rules$class)
  if (!rlang::is_string(deferred) || deferred %in% c("", classes)) {
    stop_input(
      "{.arg deferred} must be a string that is not a class, not
       {describe_value(deferred)}."
    )
  }
  check_clear_codes(rules$columns)
  scores <- score_column_rules(fit)
  plain <- stored_rules(rules)
  plain$rules <- with_derived_fields(plain$rules)
  lines <- pmml_document(
    columns_read(plain$rules, scores), c(classes, deferred),
    pmml_nodes(plain, row_reasons(rules), scores, deferred)
  )
  replace_file(path, charToRaw(paste0(lines, "\n", collapse = "")))
  invisible(x)
}

pmml_document <- function(columns, classes, nodes) {
  fields <- c(columns, .outcome = list(list(type = "any", classes = classes)))
  application <- xml_element(
    "Application",
    name = "partialrules", version = getNamespaceVersion("partialrules")
  )
  c("<?xml version=\"1.0\" encoding=\"UTF-8\"?>", xml_element(
    "PMML", xmlns = "http://www.dmg.org/PMML-4_4", version = "4.4",
    children = c(
      xml_element("Header", children = application),
      xml_element(
        "DataDictionary", children = Map(pmml_data_field, names(fields), fields)
      ),
      pmml_tree(columns, nodes)
    )
  ))
}

pmml_tree <- function(columns, nodes) {
  outputs <- c(.pred_class = "predictedValue", .rule = "entityId")
  mapped <- Filter(function(spec) !is.null(spec$derived), columns)
  own <- c(".outcome", names(outputs), vapply(mapped, `[[`, "", "derived"))
  clash <- intersect(names(columns), own)
  if (length(clash) > 0L) {
    stop_input("The file needs the name of column {.val {clash}} for itself.")
  }
  schema <- c(
    lapply(names(columns), \(name) xml_element("MiningField", name = name)),
    xml_element("MiningField", name = ".outcome", usageType = "target")
  )
  results <- Map(
    xml_element, "OutputField", name = names(outputs), optype = "categorical",
    dataType = "string", feature = outputs
  )
  derived <- Map(pmml_derived_field, names(mapped), mapped)
  # With no strategy for missing values, a comparison with one is false.
  xml_element(
    "TreeModel", functionName = "classification", missingValueStrategy = "none",
    splitCharacteristic = "multiSplit", children = c(
      xml_element("MiningSchema", children = schema),
      xml_element("Output", children = results),
      xml_element("LocalTransformations", children = derived),
      xml_element("Node", id = "root", children = c("<True/>", nodes))
    )
  )
}
