test_that("every tunable argument has a range that the learner accepts", {
  skip_if_not_installed("dials")
  skip_if_not_installed("parsnip")
  spec <- parsnip_partial_rules(
    max_loss = parsnip::tune(), max_conditions = parsnip::tune(),
    max_rules = parsnip::tune(), min_support = parsnip::tune()
  )
  parameters <- parsnip::extract_parameter_set_dials(spec)
  expect_equal(
    lapply(dials::grid_regular(parameters, levels = 2), range),
    list(
      max_loss = c(0.001, 0.05), max_conditions = c(1, 6),
      max_rules = c(1, 25), min_support = c(0, 0.2)
    )
  )
  expect_equal(dials::value_seq(max_loss(c(0, 0.1), NULL), 3), c(0, 0.05, 0.1))
})

test_that("the range of conditions holds the default for many classes", {
  skip_if_not_installed("dials")
  expect_contains(
    dials::value_seq(max_conditions(), 20L),
    learn_settings(letters)$max_conditions
  )
})
