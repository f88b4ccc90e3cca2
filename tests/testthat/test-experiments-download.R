test_that("the loader reads each kind of source from a local mirror", {
  scripts <- local_scripts(c("../bench/tools", "files", "download-sources"))
  mirror <- withr::local_tempdir()
  data <- withr::local_tempdir()
  publish <- function(address, ...) {
    path <- file.path(mirror, address)
    scripts$write_whole(path, function(to) writeLines(c(...), to))
  }
  fetch <- function(name, rows) {
    web <- paste0("file://", normalizePath(mirror, "/"), "/")
    reader <- scripts$data_sources[[name]][[1]]
    scripts$download_set(name, data, web, list(reader, rows))
    scripts$read_set(data, name)
  }
  publish(
    "www.openml.org/api/v1/json/data/40999",
    '{"data_set_description":',
    '{"file_id": "7", "default_target_attribute": "class"}}'
  )
  publish(
    "www.openml.org/data/get_csv/7", '"a b","class"', "'x, y',w", "?,w", "z,d"
  )
  expect_error(fetch("uncertainty/jungle_chess", 4), "4 rows, not 3")
  games <- data.frame(
    class = factor(c("majority", "majority", "minority")),
    `a b` = factor(c("x, y", NA, "z")), check.names = FALSE
  )
  expect_equal(fetch("uncertainty/jungle_chess", 3), games)
  unlink(file.path(mirror, "www.openml.org"), recursive = TRUE)
  expect_equal(fetch("uncertainty/jungle_chess", 3), games)

  publish(
    "raw.githubusercontent.com/propublica/compas-analysis/HEAD/" |>
      paste0("compas-scores-two-years.csv"),
    paste0(
      "days_b_screening_arrest,race,age,is_recid,c_charge_degree,score_text,",
      "sex,juv_fel_count,juv_misd_count,juv_other_count,priors_count,age_cat,",
      "two_year_recid"
    ),
    paste0(
      c("-1,Caucasian,30", ",Caucasian,31", "40,Caucasian,32", "0,Other,33"),
      ",1,M,Low,Male,0,0,0,2,25 - 45,1"
    )
  )
  expect_equal(
    fetch("uncertainty/compas", 1)[c(1, 3)],
    data.frame(two_year_recid = 1, age = 30)
  )
})
