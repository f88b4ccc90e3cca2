// One row's beam search, which pauses whenever it needs more samples.
#ifndef PARTIALRULES_CORE_ANCHORS_ANCHOR_SEARCH_H_
#define PARTIALRULES_CORE_ANCHORS_ANCHOR_SEARCH_H_

#include "core/anchors/anchor_estimates.h"

namespace partialrules {

// What all rows' searches have in common.
struct AnchorContext {
  const ItemTable* table;
  AnchorSettings settings;
  AnchorEstimates* estimates;
  const Kernels* kernels;
  std::size_t reference_rows;
  std::vector<bool> is_spare;
  std::vector<std::uint64_t> item_rows;  // Counted in the reference.

  // Of the reference.
  std::vector<Word> rows_meeting(const AnchorItems& items) const;
  std::uint64_t count(const std::vector<Word>& rows, const Word* bits) const {
    return kernels->count_both(rows.data(), bits, rows.size());
  }
};

class AnchorSearch {
 public:
  AnchorSearch(const AnchorContext& context, std::size_t row, int label);

  // Goes on until it needs more samples. True once the search is over.
  bool advance();

  // Takes up any wider anchor that was accepted since the last call, for
  // whichever row, and that this row meets. True if there was one.
  bool adopt();

  // The widest accepted rule, or else the test of the most precise one.
  const AnchorEstimate* result() const {
    return anchor_ != nullptr ? anchor_ : fallback_;
  }
  std::size_t item_count() const { return items_.size(); }

 private:
  std::size_t beam_width() const {
    return std::min(context_->settings.beam_width, candidates_.size());
  }
  bool is_wider(const AnchorItems& items, std::uint64_t covered) const;
  void find_items();
  void sort_candidates();
  bool rank();
  AnchorEstimate* widest_plausible() const;
  void drop_narrower();
  void grow();
  void extend(const AnchorItems& parent);
  bool add_item(std::size_t item, AnchorItems& rule) const;
  void propose(const AnchorItems& items, std::uint64_t covered);
  void retry_with_spares();
  bool finish();

  const AnchorContext* context_;
  AnchorEstimates* estimates_;
  std::size_t row_;
  int label_;
  AnchorItems items_;
  std::vector<AnchorEstimate*> candidates_;
  bool is_ranked_ = false;
  bool uses_spares_ = false;
  std::size_t steps_left_;
  std::size_t anchors_seen_ = 0;
  AnchorEstimate* closest_;  // The best lower bound so far.
  const AnchorEstimate* anchor_ = nullptr;
  const AnchorEstimate* fallback_ = nullptr;
};

}  // namespace partialrules

#endif
