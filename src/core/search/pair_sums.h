// The tallies of two columns' splits together, from their joint histogram.
#ifndef PARTIALRULES_CORE_SEARCH_PAIR_SUMS_H_
#define PARTIALRULES_CORE_SEARCH_PAIR_SUMS_H_

#include "core/search/scores.h"
#include "core/search/splits.h"

namespace partialrules {

// A line holds, for some codes of the first column, a tally for the inside of
// each split of the second, and one for all of its values.
class PairSums {
 public:
  explicit PairSums(const std::size_t width) : width_(width) {}

  void load(const BinnedTable& table, const std::size_t first,
            const ColumnSplits& second, const Units* const cells) {
    slots_ = table.slots(second.column);
    stride_ = (slots_ + 1) * width_;
    places_.clear();
    ranges_.clear();
    for (const Split& split : second.splits) {
      places_.push_back(split.begin == 0 ? split.end * width_ : stride_);
      if (split.begin == 0) continue;
      ranges_.push_back({split.begin * width_, split.end * width_});
      stride_ += width_;
    }
    places_.resize(groups_of_lanes(places_.size()) * kLanes, places_.back());
    lines_ = table.slots(first) + 1;
    sums_.resize(std::max(sums_.size(), (lines_ + 1) * stride_));
    if (width_ == kLanes) {
      accumulate(cells, std::integral_constant<std::size_t, kLanes>());
    } else {
      accumulate(cells, width_);
    }
  }

  // For the codes from `begin` up to `end`. Unless `begin` is 0, it lasts only
  // until the next call.
  const Units* line(const std::size_t begin, const std::size_t end) {
    Units* line = &sums_[end * stride_];
    const std::size_t size = (slots_ + 1) * width_;
    if (begin > 0) {
      Units* const spare = &sums_[lines_ * stride_];
      subtract(line, &sums_[begin * stride_], size, spare);
      line = spare;
    }
    Units* to = line + size;
    for (const Range& range : ranges_) {
      subtract(line + range.end, line + range.begin, width_, to);
      to += width_;
    }
    return line;
  }

  // Where each split's tally is in a line. The last repeats, to fill the lanes.
  const std::vector<std::size_t>& places() const { return places_; }
  std::size_t place_of_values() const { return (slots_ - 1) * width_; }

  // Of all rows, those with missing values too.
  Units total_weight() const {
    return sums_[(lines_ - 1) * stride_ + slots_ * width_];
  }

 private:
  struct Range {
    std::size_t begin;
    std::size_t end;
  };

  // Tally j of line i becomes that of the codes below i and j. `Width` is a
  // constant for up to three classes, which removes a loop.
  template <typename Width>
  void accumulate(const Units* from, const Width width) {
    const std::size_t size = slots_ * width;
    const std::size_t stride = stride_;
    Units* above = sums_.data();
    std::fill_n(above, size + width, 0);
    for (std::size_t i = lines_; i > 1; --i, from += size, above += stride) {
      Units* const to = above + stride;
      for (std::size_t lane = 0; lane < width; lane += kLanes) {
        Lanes running{};
        store_lanes(to + lane, running);
#pragma GCC unroll 4
        for (std::size_t j = lane; j < size; j += width) {
          running += load_lanes(from + j);
          store_lanes(to + width + j, running + load_lanes(above + width + j));
        }
      }
    }
  }

  std::size_t width_;
  std::size_t slots_ = 0;
  std::size_t stride_ = 0;
  std::size_t lines_ = 0;
  std::vector<std::size_t> places_;
  // The splits that do not begin at code 0. Their tallies end each line.
  std::vector<Range> ranges_;
  std::vector<Units> sums_;
};

}  // namespace partialrules

#endif
