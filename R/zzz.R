.onLoad <- function(libname, pkgname) {
  note_process()
  register_with_parsnip()
}
