// Backward elimination of the conditions that a rule does not need. A shorter
// rule inherits nothing: it is tested on its own stream of samples, like any
// other, so its confidence bound holds as theirs do.
#ifndef PARTIALRULES_CORE_ANCHORS_ANCHOR_PRUNING_H_
#define PARTIALRULES_CORE_ANCHORS_ANCHOR_PRUNING_H_

#include "core/anchors/anchor_search.h"

namespace partialrules {

// Shortens one rule, and pauses whenever it needs more samples. An accepted
// rule gives way only to an accepted one, and any other to one that is shown
// to be nearly as precise.
class AnchorPruning {
 public:
  AnchorPruning(const AnchorContext& context, const AnchorEstimate& test);

  // Goes on until it needs more samples. True once no condition can go.
  bool advance();

  // The test of the shortest rule, once advance() is true.
  const AnchorEstimate* result() const { return &estimates_->test(*rule_); }

 private:
  void shorten_to(AnchorEstimate& rule);
  bool screen(double wanted);

  const AnchorContext* context_;
  AnchorEstimates* estimates_;
  bool is_accepted_;
  AnchorEstimate* start_;
  AnchorEstimate* rule_ = nullptr;
  std::vector<AnchorEstimate*> shorter_;  // Each lacks one item of `rule_`.
};

}  // namespace partialrules

#endif
