#include "core/mining/apriori_table.h"

#include <array>

namespace partialrules {
namespace {

// Transposes 64 words in place, by swapping ever smaller corners.
template <std::size_t kHalf = kWordBits / 2>
void transpose_bits(Word* const square) {
  constexpr Word kLow = ~Word{0} / ((Word{1} << kHalf) + 1);
  for (std::size_t start = 0; start < kWordBits; start += 2 * kHalf) {
    for (std::size_t i = start; i < start + kHalf; ++i) {
      const Word moved = ((square[i] >> kHalf) ^ square[i + kHalf]) & kLow;
      square[i] ^= moved << kHalf;
      square[i + kHalf] ^= moved;
    }
  }
  if constexpr (kHalf > 1) transpose_bits<kHalf / 2>(square);
}

}  // namespace

MiningTable::MiningTable(const ItemTable& all, const std::vector<int>& labels,
                         const std::size_t classes,
                         const std::uint32_t min_count, Runtime& runtime)
    : all_(&all), kernels_(&runtime.kernels()), classes_(classes) {
  class_bits_.reset(classes, words());
  for (std::size_t row = 0; row < rows(); ++row) {
    set_bit(class_bits_[static_cast<std::size_t>(labels[row])], row);
  }
  std::vector<std::uint32_t> covered;
  for (std::size_t i = 0; i < all.items.size(); ++i) {
    runtime.check();
    covered.push_back(count(all.bits[i], all.bits[i]));
    if (top_count(all.bits[i]) >= min_count) sources_.push_back(i);
  }
  std::stable_sort(sources_.begin(), sources_.end(),
                   [&](const std::size_t a, const std::size_t b) {
                     return covered[a] < covered[b];
                   });
  find_looser(runtime);
  store_by_row();
}

std::uint32_t MiningTable::top_count(const Word* const rows) const {
  std::uint32_t top = 0;
  for (std::size_t c = 0; c < classes_; ++c) {
    top = std::max(top, count(rows, class_bits(c)));
  }
  return top;
}

void MiningTable::find_looser(Runtime& runtime) {
  looser_.resize(size());
  for (std::size_t i = 0; i < size(); ++i) {
    runtime.check();
    const std::uint32_t covered = count(bits(i), bits(i));
    for (std::size_t j = i + 1; j < size(); ++j) {
      if (item(j).column == item(i).column && item(j).side == item(i).side &&
          count(bits(i), bits(j)) == covered) {
        looser_[i].push_back(j);
      }
    }
  }
}

// One row more than the table has stays empty, to pad a class with.
void MiningTable::store_by_row() {
  by_row_.reset(words_for(size()), words() * kWordBits + 1);
  for (std::size_t i = 0; i < size(); ++i) {
    Word* const out = by_row_[i / kWordBits] + i % kWordBits;
    for (std::size_t w = 0; w < words(); ++w) out[w * kWordBits] = bits(i)[w];
  }
  for (std::size_t group = 0; group < words_for(size()); ++group) {
    for (std::size_t w = 0; w < words(); ++w) {
      transpose_bits(by_row_[group] + w * kWordBits);
    }
  }
}

void MiningTable::project(const std::size_t item,
                          Projection& projection) const {
  std::vector<std::uint32_t> kept;
  std::vector<Word> both(words());
  projection.starts.assign(1, 0);
  for (std::size_t c = 0; c < classes_; ++c) {
    intersect(bits(item), class_bits(c), words(), both.data());
    for_each_bit(both.data(), words(), [&](const std::size_t row) {
      kept.push_back(static_cast<std::uint32_t>(row));
    });
    projection.starts.push_back(words_for(kept.size()));
    kept.resize(projection.starts.back() * kWordBits,
                static_cast<std::uint32_t>(rows()));
  }
  const std::size_t groups = words_for(size());
  projection.bits.reset(groups * kWordBits, projection.starts.back());
  std::array<Word, kWordBits> square{};
  for (std::size_t group = item / kWordBits; group < groups; ++group) {
    const Word* const items_of = by_row_[group];
    for (std::size_t w = 0; w < projection.bits.words(); ++w) {
      for (std::size_t i = 0; i < kWordBits; ++i) {
        square[i] = items_of[kept[w * kWordBits + i]];
      }
      transpose_bits(square.data());
      for (std::size_t i = 0; i < kWordBits; ++i) {
        projection.bits[group * kWordBits + i][w] = square[i];
      }
    }
  }
}

}  // namespace partialrules
