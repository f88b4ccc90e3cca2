// Anchors (Ribeiro, Singh and Guestrin, 2018): a beam search for each row, with
// KL-LUCB choosing the beam. Many rows advance together, a round at a time.
#ifndef PARTIALRULES_CORE_ANCHORS_ANCHORS_H_
#define PARTIALRULES_CORE_ANCHORS_ANCHORS_H_

#include "core/anchors/anchor_estimates.h"

namespace partialrules {

struct FoundAnchors {
  std::vector<AnchorEstimate> anchors;  // Distinct.
  std::vector<bool> accepted;
  std::vector<std::size_t> of_row;
};

FoundAnchors find_anchors(const AnchorData& data,
                          const AnchorSettings& settings,
                          const Classifier& classify, Runtime& runtime);

}  // namespace partialrules

#endif
