#' Each row's anchor
#'
#' @param anchors The whole result of [anchor_rules()].
#' @return A data frame with one row for each row explained, in order: `row`,
#'   `rule` (its anchor's number in `anchors`), and that anchor's `text`,
#'   `class`, `conditions`, `precision`, `precision_lower`, `coverage` and
#'   `status`, as [anchor_rules()] describes them.
#' @examples
#' bb <- black_box(function(x) ifelse(x$cyl == 4 & x$am == 1, "fun", "plain"))
#' row_anchors(anchor_rules(head(mtcars), bb, reference = mtcars))
#' @export
row_anchors <- function(anchors) {
  check_class(anchors, "rule_set", "anchor_rules")
  rule <- anchors$info$row_rules
  if (is.null(rule)) {
    stop_input(
      "{.arg anchors} must be the whole result of {.fn anchor_rules}, with no
       rule dropped, added or moved."
    )
  }
  described <- tidy(anchors)
  described$rows <- NULL
  new_table(c(list(row = seq_along(rule)), take_rows(described, rule)))
}
