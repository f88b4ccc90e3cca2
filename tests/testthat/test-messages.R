test_that("a value in a message reads back as itself, at any width", {
  values <- c(
    "a  b", " a ", "a\tb", "C:\\new\\ file\\", "say \"a  b\"", "{stop()}  x",
    strrep("long  words ", 12L)
  )
  for (width in c(20L, 80L)) {
    withr::local_options(cli.condition_width = width)
    for (signal in list(stop_input, warn_user, tell_user)) {
      for (value in values) {
        said <- tryCatch(
          signal(c("Found {.val {value}} in
                    here.", i = "Not {.val {value}}.")),
          condition = conditionMessage
        )
        literal <- gregexpr("\"(\\\\.|[^\"\\\\])*\"", said)
        shown <- regmatches(said, literal)[[1L]]
        expect_identical(unname(vapply(shown, str2lang, "")), c(value, value))
      }
    }
  }
})

test_that("an unseen category shows a no-break space for what it is", {
  expect_warning(
    warn_unseen(list(job = "a\u00a0b")), "\"a\\u00a0b\"", fixed = TRUE
  )
})
