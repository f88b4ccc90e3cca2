// Four numbers in one register. GCC and clang provide this on every processor.
#ifndef PARTIALRULES_CORE_RUNTIME_LANES_H_
#define PARTIALRULES_CORE_RUNTIME_LANES_H_

#include <array>
#include <cstdint>
#include <cstring>

namespace partialrules {

using Units = std::int32_t;
using Lanes = Units __attribute__((vector_size(16)));
using Floats = float __attribute__((vector_size(16)));
constexpr std::size_t kLanes = 4;

constexpr std::size_t groups_of_lanes(const std::size_t count) {
  return (count + kLanes - 1) / kLanes;
}

inline Lanes load_lanes(const Units* const from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

inline void store_lanes(Units* const to, const Lanes lanes) {
  std::memcpy(to, &lanes, sizeof lanes);
}

inline Floats as_floats(const Lanes lanes) {
#if defined(__clang__) || __GNUC__ >= 9
  return __builtin_convertvector(lanes, Floats);
#else
  return Floats{static_cast<float>(lanes[0]), static_cast<float>(lanes[1]),
                static_cast<float>(lanes[2]), static_cast<float>(lanes[3])};
#endif
}

inline bool any_lane(const Lanes lanes) {
  std::array<std::uint64_t, 2> halves{};
  std::memcpy(halves.data(), &lanes, sizeof lanes);
  return (halves[0] | halves[1]) != 0;
}

// `size` is a multiple of kLanes, and `to` may be either side.
inline void subtract(const Units* const whole, const Units* const part,
                     const std::size_t size, Units* const to) {
  for (std::size_t at = 0; at < size; at += kLanes) {
    store_lanes(to + at, load_lanes(whole + at) - load_lanes(part + at));
  }
}

}  // namespace partialrules

#endif
