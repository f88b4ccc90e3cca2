test_that("each row's anchor is there only for the whole result", {
  withr::local_seed(1)
  bb <- black_box(function(x) ifelse(x$am == 1, "manual", "automatic"))
  anchors <- anchor_rules(mtcars, bb)
  rows <- row_anchors(anchors)
  expect_named(rows, c(
    "row", "rule", "text", "class", "conditions", "precision",
    "precision_lower", "coverage", "status"
  ))
  expect_identical(rows$text, paste("am ==", mtcars$am))
  expect_identical(tidy(anchors)$rows, c(19L, 13L))
  expect_error(row_anchors(anchors[2]), "whole result")
  expect_error(row_anchors(pick_anchors(anchors, mtcars)), "whole result")
})
