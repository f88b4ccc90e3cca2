.onLoad <- function(libname, pkgname) {
  note_process()
}
