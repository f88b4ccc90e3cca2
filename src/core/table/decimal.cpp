#include "core/table/decimal.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <limits>

namespace partialrules {
namespace {

constexpr int kRoundTripDigits = 17;

std::string print_scientific(const double value, const int digits) {
  std::array<char, 40> text{};
  const int length =
      std::snprintf(text.data(), text.size(), "%.*e", digits - 1, value);
  return {text.data(), static_cast<std::size_t>(length)};
}

std::string print_digits(const double value, const int digits) {
  std::string scientific = print_scientific(value, digits);
  const int exponent = std::stoi(scientific.substr(scientific.find('e') + 1));
  if (exponent < -7 || exponent > 15) return scientific;
  std::array<char, 48> text{};
  const int length = std::snprintf(text.data(), text.size(), "%.*f",
                                   std::max(0, digits - 1 - exponent), value);
  return {text.data(), static_cast<std::size_t>(length)};
}

bool reads_as(const std::string& text, const double value,
              const ReadNumber read) {
  return std::strtod(text.c_str(), nullptr) == value &&
         read(text.c_str()) == value;
}

// No shorter text reads as `value`. Any decimal of up to 15 digits comes back,
// padded with zeros, from the normal double that it reads as.
int fewest_digits(const double value) {
  if (!std::isnormal(value)) return 1;
  const std::string text =
      print_scientific(std::fabs(value), std::numeric_limits<double>::digits10);
  // The point stands after the first digit, so a later one's place counts them.
  return static_cast<int>(text.find_last_not_of('0', text.find('e') - 1));
}

// The multiples of `step` next to `aim`, nearest first, in units of `step`.
std::array<double, 3> multiples_near(const double aim, const double step) {
  const double nearest = std::round(aim / step);
  const double side = nearest * step > aim ? -1 : 1;
  return {nearest, nearest + side, nearest - side};
}

// Tries ever finer grids, whose steps are `units` times a power of ten.
RoundNumber first_on_grid(double low, const double high, double aim,
                          const std::initializer_list<int> units,
                          const ReadNumber read) {
  if (low <= 0 && 0 < high) return {0, HUGE_VAL};
  // An infinite end gives way to a finite one a little past the other.
  const double largest = std::numeric_limits<double>::max();
  if (std::isinf(low)) low = std::max(-largest, 2 * high - 1);
  const double top = std::isinf(high) ? std::min(largest, 2 * low + 1) : high;
  aim = std::isfinite(aim) ? std::clamp(aim, low, top) : low / 2 + top / 2;
  const double size = std::max(std::fabs(low), std::fabs(top));
  const int coarsest = static_cast<int>(std::floor(std::log10(size)));
  for (int power = coarsest; power > coarsest - kRoundTripDigits; --power) {
    for (const int unit : units) {
      const double step = unit * std::pow(10.0, power);
      if (step == 0 || std::isinf(step)) continue;
      for (const double multiple : multiples_near(aim, step)) {
        // Text is slow, so it is kept for the multiples that may be inside.
        const double rough = multiple * step;
        const double error = step / 16 + size * 1e-15;
        if (rough < low - error || rough > high + error) continue;
        const std::string text = std::to_string(unit * std::llround(multiple)) +
                                 "e" + std::to_string(power);
        const double cut = std::strtod(text.c_str(), nullptr);
        if (low <= cut && cut < high && read(text.c_str()) == cut) {
          return {cut, step};
        }
      }
    }
  }
  return {low, high - low};
}

}  // namespace

std::string format_decimal(const double value, const ReadNumber read) {
  if (std::isnan(value)) return "NA";
  if (std::isinf(value)) return value > 0 ? "Inf" : "-Inf";
  if (value == 0) return "0";
  for (int digits = fewest_digits(value); digits < kRoundTripDigits; ++digits) {
    std::string text = print_digits(value, digits);
    if (reads_as(text, value, read)) return text;
  }
  return print_digits(value, kRoundTripDigits);
}

double shortest_decimal(const double low, const double high, const double aim,
                        const ReadNumber read) {
  return first_on_grid(low, high, aim, {1}, read).value;
}

RoundNumber roundest_decimal(const double low, const double high,
                             const double aim, const ReadNumber read) {
  return first_on_grid(low, high, aim, {5, 2, 1}, read);
}

double roundest_time(const double low, const double high, const double aim,
                     const ReadNumber read) {
  for (const double step : {86400.0, 3600.0, 60.0}) {
    for (const double multiple : multiples_near(aim, step)) {
      const double cut = multiple * step;
      if (std::isfinite(cut) && low <= cut && cut < high) return cut;
    }
  }
  return shortest_decimal(low, high, aim, read);
}

}  // namespace partialrules
