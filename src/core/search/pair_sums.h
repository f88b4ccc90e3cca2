// The tallies of two columns' splits together, from their joint histogram.
#ifndef PARTIALRULES_CORE_SEARCH_PAIR_SUMS_H_
#define PARTIALRULES_CORE_SEARCH_PAIR_SUMS_H_

#include "core/search/scores.h"
#include "core/search/splits.h"

namespace partialrules {

// A line holds, for some codes of the first column, a tally for the inside of
// each split of the second, and one for all of its values. Where lines are
// many, only those that end a block are made at once, and the others when
// needed.
class PairSums {
 public:
  static constexpr std::size_t kBlock = 8;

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
    std::fill_n(sums_.begin(), (slots_ + 1) * width_, 0);
    cells_ = cells;
    unmade_ = 0;
    if (!in_blocks()) {
      make_lines(0, lines_ - 1);
      return;
    }
    for (std::size_t code = 0; code + 1 < lines_; code += kBlock) {
      make_end_of_block(code, block_end(code));
      unmade_ |= Word{1} << (code / kBlock);
    }
  }

  bool in_blocks() const { return lines_ > 8 * kBlock; }

  // For the codes from `begin` up to `end`. Unless `begin` is 0, it lasts only
  // until the next call.
  const Units* line(const std::size_t begin, const std::size_t end) {
    make_line(end);
    Units* line = &sums_[end * stride_];
    const std::size_t size = (slots_ + 1) * width_;
    if (begin > 0) {
      make_line(begin);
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

  std::size_t line_size() const { return stride_; }

  // Of all rows, those with missing values too.
  Units total_weight() const {
    return sums_[(lines_ - 1) * stride_ + slots_ * width_];
  }

 private:
  struct Range {
    std::size_t begin;
    std::size_t end;
  };

  std::size_t block_end(const std::size_t first) const {
    return std::min(first + kBlock, lines_ - 1);
  }

  void make_line(const std::size_t code) {
    const Word block = Word{1} << (code / kBlock);
    if ((unmade_ & block) == 0 || code % kBlock == 0) return;
    unmade_ ^= block;
    const std::size_t first = code - code % kBlock;
    make_lines(first, block_end(first));
  }

  // Those after line `first`, up to line `last`.
  void make_lines(const std::size_t first, const std::size_t last) {
    add_cells(cells_ + first * slots_ * width_, last - first,
              &sums_[first * stride_], stride_);
  }

  void make_end_of_block(const std::size_t first, const std::size_t last) {
    const std::size_t size = slots_ * width_;
    const Units* const from = cells_ + first * size;
    pooled_.assign(from, from + size);
    Units* const pooled = pooled_.data();
    for (const Units* more = from + size; more != cells_ + last * size;
         more += size) {
#pragma GCC unroll 4
      for (std::size_t at = 0; at < size; at += kLanes) {
        store_lanes(pooled + at,
                    load_lanes(pooled + at) + load_lanes(more + at));
      }
    }
    add_cells(pooled, 1, &sums_[first * stride_], (last - first) * stride_);
  }

  // Each of `count` rows of cells makes the line that is `step` past the last:
  // its tally j is that of the line `above`, with the row's cells below j.
  void add_cells(const Units* from, const std::size_t count, Units* above,
                 const std::size_t step) const {
    const auto add = [&](const auto width) {
      const std::size_t size = slots_ * width;
      for (std::size_t i = 0; i < count; ++i, from += size, above += step) {
        Units* const to = above + step;
        for (std::size_t lane = 0; lane < width; lane += kLanes) {
          Lanes running{};
          store_lanes(to + lane, running);
#pragma GCC unroll 4
          for (std::size_t j = lane; j < size; j += width) {
            running += load_lanes(from + j);
            store_lanes(to + width + j,
                        running + load_lanes(above + width + j));
          }
        }
      }
    };
    // A constant width, for up to three classes, removes a loop.
    if (width_ == kLanes) {
      add(std::integral_constant<std::size_t, kLanes>());
    } else {
      add(width_);
    }
  }

  std::size_t width_;
  std::size_t slots_ = 0;
  std::size_t stride_ = 0;
  std::size_t lines_ = 0;
  const Units* cells_ = nullptr;
  Word unmade_ = 0;  // A bit for each block.
  std::vector<std::size_t> places_;
  // The splits that do not begin at code 0. Their tallies end each line.
  std::vector<Range> ranges_;
  std::vector<Units> sums_;
  std::vector<Units> pooled_;
};

}  // namespace partialrules

#endif
