// The core's one door to Armadillo. It uses storage only, never BLAS.
#ifndef PARTIALRULES_CORE_RUNTIME_MATRIX_H_
#define PARTIALRULES_CORE_RUNTIME_MATRIX_H_

// Clang cannot compile the variant "Lightest".
#include <RcppArmadillo/Lighter>

namespace partialrules {

template <typename T>
using Matrix = arma::Mat<T>;

}  // namespace partialrules

#endif
