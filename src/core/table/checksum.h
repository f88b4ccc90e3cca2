// FNV-1a over numbers and texts. It notices edits, and is no defence against
// forgery. Saved files hold its values, so it must never change.
#ifndef PARTIALRULES_CORE_TABLE_CHECKSUM_H_
#define PARTIALRULES_CORE_TABLE_CHECKSUM_H_

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/runtime/bits.h"

namespace partialrules {

class Checksum {
 public:
  // All NaNs count as one value, and so do the two zeros.
  void add_number(const double value) {
    std::uint64_t bits = std::isnan(value) ? ~std::uint64_t{0} : 0;
    if (value < 0 || value > 0) bits = bits_of(value);
    for (unsigned shift = 0; shift < 64; shift += 8) add_byte(bits >> shift);
  }

  void add_text(const std::string_view text) {
    add_number(static_cast<double>(text.size()));
    for (const char letter : text) add_byte(static_cast<unsigned char>(letter));
  }

  std::string hex() const {
    constexpr std::string_view kDigits = "0123456789abcdef";
    std::string text;
    for (unsigned shift = 64; shift > 0; shift -= 4) {
      text += kDigits[(state_ >> (shift - 4)) & 0xfU];
    }
    return text;
  }

 private:
  void add_byte(const std::uint64_t bits) {
    state_ = (state_ ^ (bits & 0xffU)) * 0x100000001b3ULL;
  }

  std::uint64_t state_ = 0xcbf29ce484222325ULL;
};

}  // namespace partialrules

#endif
