// Numbers that people can read, and that read back as the same double.
#ifndef PARTIALRULES_CORE_TABLE_DECIMAL_H_
#define PARTIALRULES_CORE_TABLE_DECIMAL_H_

#include <string>

namespace partialrules {

// The host's own reader of numbers. It may round differently from strtod(), and
// a decimal is used only if both read it alike.
using ReadNumber = double (*)(const char* text);

// The shortest text for `value`, without an exponent where that is practical.
std::string format_decimal(double value, ReadNumber read);

// The decimal in [low, high) with the fewest digits; of those, the one nearest
// to `aim`. Needs low < high.
double shortest_decimal(double low, double high, double aim, ReadNumber read);

// A number, and the step of the coarsest grid that it lies on.
struct RoundNumber {
  double value;
  double step;
};

// As `shortest_decimal()`, but a last digit of 5 is best, and then an even one.
RoundNumber roundest_decimal(double low, double high, double aim,
                             ReadNumber read);

// As `shortest_decimal()`, for seconds: whole days, hours and minutes are best.
double roundest_time(double low, double high, double aim, ReadNumber read);

}  // namespace partialrules

#endif
