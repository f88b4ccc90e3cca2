#include "core/anchors/anchor_estimates.h"

#include <cmath>

namespace partialrules {
namespace {

constexpr std::uint32_t kFirstRankingSamples = 32;
constexpr std::uint32_t kFirstTestSamples = 100;
// Many rules are tested, and with fewer samples the lucky ones would win.
constexpr std::uint32_t kSamplesToAccept = 400;
constexpr std::uint32_t kMostLooks = 10;

double bernoulli_divergence(const double p, const double q) {
  return (p > 0 ? p * std::log(p / q) : 0) +
         (p < 1 ? (1 - p) * std::log((1 - p) / (1 - q)) : 0);
}

// Where the divergence from `mean` reaches `level`, on the way to `far`, which
// is 0 or 1. It is rounded outwards.
double divergence_bound(const double mean, const double level, double far) {
  double near = mean;
  for (int step = 0; step < 14; ++step) {
    const double middle = (near + far) / 2;
    (bernoulli_divergence(mean, middle) > level ? far : near) = middle;
  }
  return far;
}

std::uint64_t anchor_key(const AnchorItems& items, const int label) {
  std::uint64_t key = mix_bits(static_cast<std::uint64_t>(label) + 1);
  for (const std::size_t item : items) key = mix_bits(key + item + 1);
  return key;
}

}  // namespace

AnchorEstimate& AnchorEstimates::ranking(const AnchorItems& items,
                                         const int label,
                                         const std::uint64_t covered) {
  const auto [place, is_new] = rankings_.try_emplace(anchor_key(items, label));
  if (is_new) place->second = {items, covered, false, {settings_.seed, label}};
  return place->second;
}

AnchorEstimate& AnchorEstimates::test(const AnchorEstimate& ranked) {
  const int label = ranked.tally.label;
  const std::uint64_t key = anchor_key(ranked.items, label);
  const auto [place, is_new] = tests_.try_emplace(key);
  if (is_new) {
    place->second = {ranked.items,
                     ranked.covered,
                     true,
                     {mix_bits(settings_.seed ^ key), label}};
  }
  return place->second;
}

AnchorVerdict AnchorEstimates::verdict(const AnchorEstimate& test,
                                       const double margin) const {
  if (test.samples >= kSamplesToAccept && test.mean >= settings_.threshold &&
      test.lower > settings_.threshold - settings_.tolerance) {
    return AnchorVerdict::kAccepted;
  }
  const bool is_hopeless =
      test.upper < std::min(1.0, settings_.threshold + margin);
  return is_hopeless || test.looks == kMostLooks ? AnchorVerdict::kRejected
                                                 : AnchorVerdict::kOpen;
}

bool AnchorEstimates::is_rejected(const AnchorEstimate& ranked) const {
  const auto place = tests_.find(anchor_key(ranked.items, ranked.tally.label));
  return place != tests_.end() &&
         verdict(place->second) == AnchorVerdict::kRejected;
}

void AnchorEstimates::refine(AnchorEstimate& estimate) {
  if (estimate.tally.drawn > estimate.samples) return;
  const std::uint32_t first =
      estimate.is_test ? kFirstTestSamples : kFirstRankingSamples;
  sampler_->draw(estimate.items, std::max(first, 2 * estimate.samples),
                 estimate.tally);
  refined_.push_back(&estimate);
}

bool AnchorEstimates::settle(const AnchorEstimate& ranked) {
  AnchorEstimate& tested = test(ranked);
  if (verdict(tested) != AnchorVerdict::kOpen) return true;
  refine(tested);
  return false;
}

// By Chernoff's inequality, a bound at level log(1 / risk) / samples fails with
// a chance of at most `risk`. A test's look k risks delta / (k (k + 1)), which
// sums to delta over any number of looks.
void AnchorEstimates::end_round() {
  sampler_->flush();
  for (AnchorEstimate* const estimate : refined_) {
    const double look = ++estimate->looks;
    const double risk =
        settings_.delta / (estimate->is_test ? look * (look + 1) : 1);
    estimate->samples = estimate->tally.drawn;
    const double level = -std::log(risk) / estimate->samples;
    estimate->mean =
        static_cast<double>(estimate->tally.hits) / estimate->samples;
    estimate->lower = divergence_bound(estimate->mean, level, 0);
    estimate->upper = divergence_bound(estimate->mean, level, 1);
    if (estimate->is_test && verdict(*estimate) == AnchorVerdict::kAccepted) {
      accepted_.push_back(estimate);
    }
  }
  refined_.clear();
}

}  // namespace partialrules
