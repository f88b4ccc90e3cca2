// What a search adds up: each row's weight, and its cost under each class.
//
// All are whole numbers, with 0 <= cost <= weight and a total weight below
// 2^31. So sums and differences are exact in any order, which is why results do
// not depend on threads, and products of two sums fit in 64 bits.
#ifndef PARTIALRULES_CORE_SCORES_H_
#define PARTIALRULES_CORE_SCORES_H_

#include "core/matrix.h"

#include <cstdint>
#include <cstring>

namespace partialrules {

using Units = std::int32_t;

// Four sums in one register; GCC and clang provide this on every processor.
using Lanes = Units __attribute__((vector_size(16)));
constexpr std::size_t kLanes = 4;

inline Lanes load_lanes(const Units* const from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

inline void store_lanes(Units* const to, const Lanes lanes) {
  std::memcpy(to, &lanes, sizeof lanes);
}

// A tally is width() units: the weight, each class's cost, and padding.
class Scores {
 public:
  Scores(const std::size_t rows, const std::size_t classes)
      : classes_(classes),
        tallies_(static_cast<arma::uword>((classes / kLanes + 1) * kLanes),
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
