// What is known of each rule's precision, shared by all rows that try the rule.
// Rules are ranked on one common stream of samples, which makes comparisons
// sharp. Each is tested on a stream of its own, which played no part in its
// being chosen.
#ifndef PARTIALRULES_CORE_ANCHORS_ANCHOR_ESTIMATES_H_
#define PARTIALRULES_CORE_ANCHORS_ANCHOR_ESTIMATES_H_

#include <unordered_map>

#include "core/anchors/anchor_sampler.h"

namespace partialrules {

struct AnchorSettings {
  double threshold;
  double tolerance;
  double delta;
  double epsilon;
  std::size_t beam_width;
  std::size_t max_conditions;
  std::size_t batch_rows;
  std::uint64_t seed;

  // A rule less than this far above the threshold may be given up, as proving
  // it could take any number of samples.
  double margin() const { return std::min(0.05, (1 - threshold) / 2); }
};

// All but `tally` changes only between rounds.
struct AnchorEstimate {
  AnchorItems items;
  std::uint64_t covered = 0;  // Reference rows.
  bool is_test = false;
  SampleTally tally;
  std::uint32_t samples = 0;
  std::uint32_t looks = 0;
  double mean = 0;
  double lower = 0;
  double upper = 1;
};

enum class AnchorVerdict : std::uint8_t { kOpen, kAccepted, kRejected };

class AnchorEstimates {
 public:
  AnchorEstimates(const AnchorSettings& settings, AnchorSampler& sampler)
      : settings_(settings), sampler_(&sampler) {}

  AnchorEstimate& ranking(const AnchorItems& items, int label,
                          std::uint64_t covered);
  AnchorEstimate& test(const AnchorEstimate& ranked);
  // A rule is given up once it is shown to be less than `margin` above the
  // threshold. Acceptance does not depend on that.
  AnchorVerdict verdict(const AnchorEstimate& test, double margin) const;
  AnchorVerdict verdict(const AnchorEstimate& test) const {
    return verdict(test, settings_.margin());
  }
  bool is_rejected(const AnchorEstimate& ranked) const;

  // In the order of their acceptance.
  const std::vector<const AnchorEstimate*>& accepted() const {
    return accepted_;
  }

  // Doubles the samples, once a round however many rows ask.
  void refine(AnchorEstimate& estimate);
  // Refines the rule's test if that is open. True if it has its verdict.
  bool settle(const AnchorEstimate& ranked);
  void end_round();

  std::size_t ranking_count() const { return rankings_.size(); }
  // No search may be under way. Tests are kept.
  void forget_rankings() { rankings_.clear(); }

 private:
  AnchorSettings settings_;
  AnchorSampler* sampler_;
  std::unordered_map<std::uint64_t, AnchorEstimate> rankings_;
  std::unordered_map<std::uint64_t, AnchorEstimate> tests_;
  std::vector<AnchorEstimate*> refined_;
  std::vector<const AnchorEstimate*> accepted_;
};

}  // namespace partialrules

#endif
