# CRAN has ten minutes for all checks, so it runs only `some` cases of a grid,
# and skips simulations. As with `skip_on_cran()`, NOT_CRAN=true runs them all.
grid_cases <- function(all, some) {
  if (isTRUE(as.logical(Sys.getenv("NOT_CRAN", interactive())))) all else some
}
