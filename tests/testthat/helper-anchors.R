decides <- function(test) {
  black_box(function(x) ifelse(test(x), "yes", "no"))
}
