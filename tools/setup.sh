# Sourced by the scripts in tools/ and .ci/. What they install goes to the
# user's cache folder, and what they build to a temporary one.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/partialrules
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Runs a command, and shows its output only if it fails.
quietly() {
  local log=$1
  shift
  "$@" >"$log" 2>&1 || {
    cat "$log" >&2
    return 1
  }
}

find_conda() {
  type -P micromamba || type -P mamba || type -P conda
}

# Fills the folder $1, unless that was done before, by the conda command in the
# other arguments.
conda_once() {
  local prefix=$1 conda
  shift
  [ ! -e "$prefix/.complete" ] || return 0
  conda=$(find_conda) || {
    echo "Installing ${prefix##*/} needs micromamba, mamba or conda." >&2
    return 1
  }
  echo "Installing $prefix" >&2
  rm -rf "$prefix"
  CONDA_REGISTER_ENVS=false MAMBA_REGISTER_ENVS=false \
    quietly "$scratch/${prefix##*/}.log" "$conda" "$@" --yes --prefix "$prefix"
  touch "$prefix/.complete"
}

# Installs programs from conda-forge in a folder of their own, $1.
install_programs() {
  conda_once "$1" create --override-channels --channel conda-forge "${@:2}"
}

# Unpacks Debian's packages, and those that they need and the machine lacks, in
# a folder of their own, $1. The machine's own packages stay as they are.
unpack_debian_packages() {
  local prefix=$1 state=$scratch/apt-${1##*/} package
  shift
  [ ! -e "$prefix/.complete" ] || return 0
  type -P apt-get >/dev/null || {
    echo "Installing ${prefix##*/} needs Debian's apt-get." >&2
    return 1
  }
  echo "Installing $prefix" >&2
  local apt=(apt-get -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state")
  rm -rf "$prefix"
  mkdir -p "$prefix" "$state"/{lists,archives}/partial
  quietly "$state.log" "${apt[@]}" update
  quietly "$state.log" "${apt[@]}" -o Debug::NoLocking=true install --yes \
    --download-only --reinstall --no-install-recommends "$@"
  for package in "$state"/archives/*.deb; do
    dpkg-deb --extract "$package" "$prefix"
  done
  touch "$prefix/.complete"
}

# Puts the conda environment on PATH, where a program to make one exists. Its
# folder is named after environment.yml, so a changed file is installed afresh.
use_conda() {
  local prefix
  find_conda >/dev/null || return 0
  prefix=$cache/conda-$(cksum <"$root/tools/environment.yml" | cut -d ' ' -f 1)
  conda_once "$prefix" env create --file "$root/tools/environment.yml"
  export CONDA_PREFIX=$prefix PATH=$prefix/bin:$PATH
  # Packages that were built for another R must stay out of sight.
  export R_LIBS='' R_LIBS_USER=$prefix/lib/R/library
  export R_LIBS_SITE=$R_LIBS_USER
}

# Installs from CRAN what the R on PATH lacks: the package's hard dependencies,
# and the packages named. "Suggests" stands for those but the servers' drivers.
use_packages() {
  local library
  library=$cache/library-$({ R RHOME && R --version; } | cksum | cut -d ' ' -f 1)
  mkdir -p "$library"
  export R_LIBS=$library${R_LIBS:+:$R_LIBS}
  Rscript "$root/tools/dependencies.R" "$root/DESCRIPTION" "$@" >&2
}

# Builds the R package $1 from source, with the headers in the folder $2 and the
# client library in $3. Optimising would only make the build slower.
install_driver() (
  export INCLUDE_DIR=$2 LIB_DIR=$3
  export R_MAKEVARS_USER=$scratch/Makevars.$1
  printf '%s\n' {CXX,CXX17}'FLAGS += -O0 -g0 -w' \
    "LDFLAGS += -Wl,-rpath,$LIB_DIR" >"$R_MAKEVARS_USER"
  quietly "$scratch/$1.log" use_packages "$1"
  Rscript -e "invisible(loadNamespace('$1'))" || {
    cat "$scratch/$1.log" >&2
    return 1
  }
)

install_postgres_driver() {
  local libpq=$cache/libpq-18
  install_programs "$libpq" libpq=18
  install_driver RPostgres "$libpq"/{include,lib}
}

install_mariadb_driver() {
  local client=$cache/mariadb-connector-c-3.4
  install_programs "$client" mariadb-connector-c=3.4
  # RMariaDB asks for the library by MySQL's name.
  ln -sf libmariadb.so "$client/lib/mariadb/libmysqlclient.so"
  install_driver RMariaDB "$client"/{include,lib}/mariadb
}

# The folders of Rcpp's and Armadillo's headers, one to a line.
header_folders() {
  Rscript -e 'packages <- find.package(c("Rcpp", "RcppArmadillo"))' \
    -e 'writeLines(file.path(packages, "include"))'
}

# R's own compiler flags, then these. All builds with equal flags share objects
# through ccache, whichever folder they run in. As system headers, those of other
# packages give no warnings.
use_compiler_flags() {
  export R_MAKEVARS_USER=$scratch/Makevars.$RANDOM MAKEFLAGS=-j2
  {
    echo "CXX17FLAGS += $*"
    echo "CLINK_CPPFLAGS ="
    header_folders | sed "s/.*/CLINK_CPPFLAGS += -isystem '&'/"
  } >"$R_MAKEVARS_USER"
  if type -P ccache >/dev/null; then
    export CCACHE_DIR=$cache/ccache CCACHE_NOHASHDIR=1
    echo "CXX17 := ccache \$(CXX17)" >>"$R_MAKEVARS_USER"
  fi
}

# Takes the arguments of use_packages.
use_environment() {
  use_conda
  use_packages "$@"
  use_compiler_flags -Wall -Wextra
  export OMP_NUM_THREADS=2 OPENBLAS_NUM_THREADS=1
}

# Copies the package's sources, without what was compiled, to a new folder.
copy_sources() {
  mkdir -p "$1"
  tar -C "$root" -cf - --exclude=.git --exclude='*.o' --exclude='*.so' \
    --exclude='*.Rcheck' . | tar -C "$1" -xf -
}

# Installs the checkout in the new library $1, which then comes first for R.
# Other arguments go to R CMD INSTALL, whose output is kept in $1.log.
install_package() {
  local library=$1
  shift
  echo "Building partialrules" >&2
  mkdir "$library"
  copy_sources "$library.sources"
  quietly "$library.log" \
    R CMD INSTALL --library="$library" "$@" "$library.sources"
  export R_LIBS=$library:$R_LIBS
}

# The fixtures and the checks need a UTF-8 locale.
export LANG=${LANG:-C.UTF-8}
