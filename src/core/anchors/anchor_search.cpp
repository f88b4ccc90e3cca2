#include "core/anchors/anchor_search.h"

#include <iterator>

namespace partialrules {
namespace {

constexpr std::size_t kRivalsPerRound = 8;
constexpr std::uint32_t kSamplesBeforeTest = 128;
constexpr std::size_t kStepsWithSpares = 5;
constexpr double kWidthKeptPerCondition = 0.75;

// Coverage, less a charge for each condition. It never grows along a search.
double rule_width(const AnchorItems& items, const std::uint64_t covered) {
  auto width = static_cast<double>(covered);
  for (std::size_t k = 0; k < items.size(); ++k) {
    width *= kWidthKeptPerCondition;
  }
  return width;
}

}  // namespace

std::vector<Word> AnchorContext::rows_meeting(const AnchorItems& items) const {
  std::vector<Word> rows(words_for(reference_rows));
  fill_bits(rows.data(), reference_rows);
  for (const std::size_t item : items) {
    intersect(rows.data(), table->bits[item], rows.size(), rows.data());
  }
  return rows;
}

AnchorSearch::AnchorSearch(const AnchorContext& context, const std::size_t row,
                           const int label)
    : context_(&context),
      estimates_(context.estimates),
      row_(row),
      label_(label),
      steps_left_(context.settings.max_conditions),
      closest_(&estimates_->ranking({}, label, context.reference_rows)) {
  find_items();
  candidates_.push_back(closest_);
}

// An item that a share q of the reference breaks moves precision by at most q,
// so those that nearly all rows meet are not tried.
void AnchorSearch::find_items() {
  const double common = static_cast<double>(context_->reference_rows) *
                        (1 - (1 - context_->settings.threshold) / 10);
  items_.clear();
  for (std::size_t item = 0; item < context_->item_rows.size(); ++item) {
    if (test_bit(context_->table->bits[item], row_) &&
        static_cast<double>(context_->item_rows[item]) < common &&
        (uses_spares_ || !context_->is_spare[item])) {
      items_.push_back(item);
    }
  }
}

bool AnchorSearch::advance() {
  if (adopt()) drop_narrower();
  while (!candidates_.empty()) {
    is_ranked_ = is_ranked_ || rank();
    if (!is_ranked_) return false;
    AnchorEstimate* const widest = widest_plausible();
    if (widest != nullptr) {
      const bool is_ready = widest->samples >= kSamplesBeforeTest;
      estimates_->refine(is_ready ? estimates_->test(*widest) : *widest);
      return false;
    }
    grow();
    if (candidates_.empty() && anchor_ == nullptr && !uses_spares_) {
      retry_with_spares();
    }
  }
  return finish();
}

bool AnchorSearch::adopt() {
  const AnchorEstimate* const before = anchor_;
  const auto is_met = [&](const std::size_t item) {
    return test_bit(context_->table->bits[item], row_);
  };
  for (; anchors_seen_ < estimates_->accepted().size(); ++anchors_seen_) {
    const AnchorEstimate* const other = estimates_->accepted()[anchors_seen_];
    if (other->tally.label == label_ &&
        is_wider(other->items, other->covered) &&
        std::all_of(other->items.begin(), other->items.end(), is_met)) {
      anchor_ = other;
    }
  }
  return anchor_ != before;
}

// The most precise come first, and ties go to the wider rule. But while no
// sample has the class, they go to the rule with the rarer conditions, as it
// moves the samples further towards the row. Coverage cannot tell that, since
// columns are redrawn one by one.
void AnchorSearch::sort_candidates() {
  const auto chance = [&](const AnchorEstimate* const rule) {
    double product = 1;
    for (const std::size_t item : rule->items) {
      product *= static_cast<double>(context_->item_rows[item] + 1) /
                 static_cast<double>(context_->reference_rows + 1);
    }
    return product;
  };
  std::stable_sort(candidates_.begin(), candidates_.end(),
                   [&](const auto* a, const auto* b) {
                     if (a->mean != b->mean) return a->mean > b->mean;
                     return a->mean > 0 ? a->covered > b->covered
                                        : chance(a) < chance(b);
                   });
}

// One round of KL-LUCB. True once no other candidate can be more precise than
// one in the beam by over epsilon.
bool AnchorSearch::rank() {
  bool all_sampled = true;
  for (AnchorEstimate* const candidate : candidates_) {
    if (candidate->samples > 0) continue;
    estimates_->refine(*candidate);
    all_sampled = false;
  }
  if (!all_sampled) return false;
  sort_candidates();
  const auto beam_end =
      candidates_.begin() + static_cast<std::ptrdiff_t>(beam_width());
  AnchorEstimate* const weakest = *std::min_element(
      candidates_.begin(), beam_end,
      [](const auto* a, const auto* b) { return a->lower < b->lower; });
  std::vector<AnchorEstimate*> rivals;
  std::copy_if(beam_end, candidates_.end(), std::back_inserter(rivals),
               [&](const AnchorEstimate* const rival) {
                 return rival->upper - weakest->lower >
                        context_->settings.epsilon;
               });
  if (rivals.empty()) return true;
  std::stable_sort(
      rivals.begin(), rivals.end(),
      [](const auto* a, const auto* b) { return a->upper > b->upper; });
  rivals.resize(std::min(rivals.size(), kRivalsPerRound));
  // Samples double, so a side that is ahead waits for the other.
  if (weakest->samples <= rivals.front()->samples) estimates_->refine(*weakest);
  for (AnchorEstimate* const rival : rivals) {
    if (rival->samples <= weakest->samples) estimates_->refine(*rival);
  }
  return false;
}

// Its test is still open: an accepted rule would have been adopted.
AnchorEstimate* AnchorSearch::widest_plausible() const {
  const AnchorSettings& settings = context_->settings;
  const double wanted =
      settings.threshold +
      std::max(0.0, settings.margin() / 2 - settings.tolerance);
  AnchorEstimate* widest = nullptr;
  for (AnchorEstimate* const candidate : candidates_) {
    if (candidate->mean >= wanted &&
        (widest == nullptr || candidate->covered > widest->covered) &&
        !estimates_->is_rejected(*candidate)) {
      widest = candidate;
    }
  }
  return widest;
}

bool AnchorSearch::is_wider(const AnchorItems& items,
                            const std::uint64_t covered) const {
  if (anchor_ == nullptr) return true;
  // Among rules that no reference row meets, only length tells.
  if (covered == 0 && anchor_->covered == 0) {
    return items.size() < anchor_->items.size();
  }
  return rule_width(items, covered) >
         rule_width(anchor_->items, anchor_->covered);
}

// Only wider rules can do better, so the beam is chosen again among those.
void AnchorSearch::drop_narrower() {
  const auto is_narrow = [&](const AnchorEstimate* const candidate) {
    return !is_wider(candidate->items, candidate->covered);
  };
  candidates_.erase(
      std::remove_if(candidates_.begin(), candidates_.end(), is_narrow),
      candidates_.end());
  is_ranked_ = false;
}

// Replaces the candidates by the beam's extensions.
void AnchorSearch::grow() {
  sort_candidates();
  candidates_.resize(beam_width());
  // The empty rule had no rival to test its luck. Pruning may return to it.
  if (closest_->items.empty() ||
      candidates_.front()->lower >= closest_->lower) {
    closest_ = candidates_.front();
  }
  const std::vector<AnchorEstimate*> beam = std::exchange(candidates_, {});
  is_ranked_ = false;
  if (steps_left_ == 0) return;
  --steps_left_;
  for (const AnchorEstimate* const parent : beam) extend(parent->items);
}

void AnchorSearch::extend(const AnchorItems& parent) {
  const std::vector<Word> rows = context_->rows_meeting(parent);
  AnchorItems child;
  for (const std::size_t item : items_) {
    child = parent;
    if (add_item(item, child)) {
      propose(child, context_->count(rows, context_->table->bits[item]));
    }
  }
}

// A tighter bound takes the place of a looser one. False if the rule already
// implies the item, or is full.
bool AnchorSearch::add_item(const std::size_t item, AnchorItems& rule) const {
  const std::vector<Item>& about = context_->table->items;
  for (std::size_t& held : rule) {
    if (about[held].joins(about[item])) continue;
    if (context_->item_rows[held] <= context_->item_rows[item]) return false;
    held = item;
    return true;
  }
  rule.insert(std::upper_bound(rule.begin(), rule.end(), item), item);
  return rule.size() <= context_->settings.max_conditions;
}

void AnchorSearch::propose(const AnchorItems& items,
                           const std::uint64_t covered) {
  if (!is_wider(items, covered)) return;
  candidates_.push_back(&estimates_->ranking(items, label_, covered));
  // Two rules of a beam may have an extension in common.
  if (std::count(candidates_.begin(), candidates_.end(), candidates_.back()) >
      1) {
    candidates_.pop_back();
  }
}

void AnchorSearch::retry_with_spares() {
  const std::size_t before = items_.size();
  uses_spares_ = true;
  find_items();
  if (items_.size() == before) return;
  steps_left_ = kStepsWithSpares;
  extend(closest_->items);
}

// Without an anchor, the most precise rule is measured on fresh samples.
bool AnchorSearch::finish() {
  if (anchor_ == nullptr) {
    if (!estimates_->settle(*closest_)) return false;
    fallback_ = &estimates_->test(*closest_);
  }
  items_ = AnchorItems();
  candidates_.shrink_to_fit();
  return true;
}

}  // namespace partialrules
