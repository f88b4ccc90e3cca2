// What a search adds up: each row's weight, and its cost under each class.
//
// All are whole numbers, with 0 <= cost <= weight and a total weight below
// 2^31. So sums and differences are exact in any order, which is why results do
// not depend on threads, and products of two sums fit in 64 bits.
#ifndef PARTIALRULES_CORE_SEARCH_SCORES_H_
#define PARTIALRULES_CORE_SEARCH_SCORES_H_

#include "core/runtime/matrix.h"

#include "core/runtime/lanes.h"

namespace partialrules {

// A cost from 0 to 1, for a row of this weight.
inline Units in_units(const double cost, const Units weight) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): costs are not negative.
  return static_cast<Units>(cost * weight + 0.5);
}

// A tally is width() units: the weight, each class's cost, and padding.
class Scores {
 public:
  Scores(const std::size_t rows, const std::size_t classes)
      : classes_(classes),
        tallies_(
            static_cast<arma::uword>(groups_of_lanes(1 + classes) * kLanes),
            static_cast<arma::uword>(rows), arma::fill::zeros) {}

  std::size_t classes() const { return classes_; }
  std::size_t width() const { return tallies_.n_rows; }
  Units* of(const std::size_t row) {
    return tallies_.colptr(static_cast<arma::uword>(row));
  }
  const Units* of(const std::size_t row) const {
    return tallies_.colptr(static_cast<arma::uword>(row));
  }

 private:
  std::size_t classes_;
  Matrix<Units> tallies_;
};

}  // namespace partialrules

#endif
