#include "core/anchors/anchor_pruning.h"

namespace partialrules {
namespace {

constexpr std::uint32_t kScreeningSamples = 512;
// Below this, too few samples get the class to show that a condition is idle.
constexpr double kLeastTellingPrecision = 32.0 / kScreeningSamples;

bool is_worse(const AnchorEstimate* const a, const AnchorEstimate* const b) {
  return a->covered != b->covered ? a->covered < b->covered : a->mean < b->mean;
}

}  // namespace

AnchorPruning::AnchorPruning(const AnchorContext& context,
                             const AnchorEstimate& test)
    : context_(&context),
      estimates_(context.estimates),
      is_accepted_(estimates_->verdict(test) == AnchorVerdict::kAccepted),
      start_(&estimates_->ranking(test.items, test.tally.label, test.covered)) {
  shorten_to(*start_);
}

bool AnchorPruning::advance() {
  const AnchorSettings& settings = context_->settings;
  double wanted = settings.threshold;
  if (!is_accepted_) {
    if (start_->samples < kScreeningSamples) {
      estimates_->refine(*start_);
      return false;
    }
    const double nearly = start_->mean * (1 - settings.margin() / 2);
    wanted = std::min(wanted, std::max(nearly, kLeastTellingPrecision));
  }
  while (screen(wanted)) {
    if (shorter_.empty()) return estimates_->settle(*rule_);
    const auto widest =
        std::max_element(shorter_.begin(), shorter_.end(), is_worse);
    if (!is_accepted_) {
      shorten_to(**widest);
      continue;
    }
    // Few rules come this far, so each is worth a longer test than usual.
    AnchorEstimate& test = estimates_->test(**widest);
    switch (estimates_->verdict(test, settings.margin() / 2)) {
      case AnchorVerdict::kAccepted:
        shorten_to(**widest);
        break;
      case AnchorVerdict::kRejected:
        shorter_.erase(widest);
        break;
      case AnchorVerdict::kOpen:
        estimates_->refine(test);
        return false;
    }
  }
  return false;
}

void AnchorPruning::shorten_to(AnchorEstimate& rule) {
  rule_ = &rule;
  shorter_.clear();
  for (std::size_t k = 0; k < rule.items.size(); ++k) {
    AnchorItems items = rule.items;
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(k));
    const std::vector<Word> rows = context_->rows_meeting(items);
    shorter_.push_back(&estimates_->ranking(
        items, rule.tally.label, context_->count(rows, rows.data())));
  }
}

// Keeps the shorter rules that look as precise as `wanted`. True once all that
// remain have enough samples.
bool AnchorPruning::screen(const double wanted) {
  const auto falls_short = [&](const AnchorEstimate* const rule) {
    return (rule->samples < kScreeningSamples ? rule->upper : rule->mean) <
           wanted;
  };
  shorter_.erase(std::remove_if(shorter_.begin(), shorter_.end(), falls_short),
                 shorter_.end());
  bool is_done = true;
  for (AnchorEstimate* const rule : shorter_) {
    if (rule->samples >= kScreeningSamples) continue;
    estimates_->refine(*rule);
    is_done = false;
  }
  return is_done;
}

}  // namespace partialrules
