#include "core/anchors/anchors.h"

#include "core/anchors/anchor_pruning.h"

namespace partialrules {
namespace {

// Later rows start from the anchors of earlier ones, so few run at first. Never
// do so many run that their candidates fill the memory.
constexpr std::size_t kFirstSearches = 32;
constexpr std::size_t kMostCandidates = 50000;
constexpr std::size_t kRankingsKept = 500000;
constexpr std::size_t kMostPrunings = 1000;

// From the test of a rule to the test of what is left of it.
using PrunedRules =
    std::unordered_map<const AnchorEstimate*, const AnchorEstimate*>;

std::vector<AnchorSearch> run_searches(const AnchorContext& context,
                                       const std::vector<int>& labels,
                                       Runtime& runtime) {
  AnchorEstimates& estimates = *context.estimates;
  const std::size_t rows = labels.size();
  std::vector<AnchorSearch> searches;
  std::vector<std::size_t> running;
  for (std::size_t done = 0; done < rows; estimates.end_round()) {
    // With too many rankings no row starts, until they can be forgotten.
    if (running.empty() && estimates.ranking_count() > kRankingsKept) {
      estimates.forget_rankings();
    }
    std::size_t candidates = 0;
    std::vector<std::size_t> unfinished;
    const auto advance = [&](const std::size_t row) {
      runtime.check();
      if (searches[row].advance()) {
        ++done;
      } else {
        unfinished.push_back(row);
        candidates += searches[row].item_count() * context.settings.beam_width;
      }
    };
    std::for_each(running.begin(), running.end(), advance);
    while (searches.size() < rows && candidates < kMostCandidates &&
           unfinished.size() < kFirstSearches + done &&
           estimates.ranking_count() <= kRankingsKept) {
      const std::size_t row = searches.size();
      searches.emplace_back(context, context.table->rows - rows + row,
                            labels[row]);
      advance(row);
    }
    running = std::move(unfinished);
    runtime.set_progress(static_cast<double>(done) / static_cast<double>(rows));
  }
  return searches;
}

void run_prunings(std::vector<AnchorPruning>& prunings,
                  AnchorEstimates& estimates, Runtime& runtime) {
  for (bool all_done = false; !all_done; estimates.end_round()) {
    all_done = true;
    for (AnchorPruning& pruning : prunings) {
      runtime.check();
      all_done = pruning.advance() && all_done;
    }
  }
}

PrunedRules prune_results(const AnchorContext& context,
                          std::vector<AnchorSearch>& searches,
                          Runtime& runtime) {
  PrunedRules pruned;
  std::vector<const AnchorEstimate*> rules;
  for (AnchorSearch& search : searches) {
    runtime.check();
    search.adopt();
    if (pruned.try_emplace(search.result()).second) {
      rules.push_back(search.result());
    }
  }
  for (std::size_t first = 0; first < rules.size(); first += kMostPrunings) {
    context.estimates->forget_rankings();
    const std::size_t count = std::min(kMostPrunings, rules.size() - first);
    std::vector<AnchorPruning> prunings;
    prunings.reserve(count);
    for (std::size_t k = 0; k < count; ++k) {
      prunings.emplace_back(context, *rules[first + k]);
    }
    run_prunings(prunings, *context.estimates, runtime);
    for (std::size_t k = 0; k < count; ++k) {
      pruned[rules[first + k]] = prunings[k].result();
    }
  }
  return pruned;
}

// Pruning widens an accepted rule, so its own rows take up the shorter one, and
// other rows may.
FoundAnchors collect_anchors(std::vector<AnchorSearch>& searches,
                             const PrunedRules& pruned,
                             const AnchorEstimates& estimates,
                             Runtime& runtime) {
  FoundAnchors found;
  std::unordered_map<const AnchorEstimate*, std::size_t> numbers;
  for (AnchorSearch& search : searches) {
    runtime.check();
    search.adopt();
    const bool is_accepted =
        estimates.verdict(*search.result()) == AnchorVerdict::kAccepted;
    const AnchorEstimate* const anchor =
        is_accepted ? search.result() : pruned.at(search.result());
    const auto [place, is_new] = numbers.try_emplace(anchor, numbers.size());
    found.of_row.push_back(place->second);
    if (!is_new) continue;
    found.anchors.push_back(*anchor);
    found.accepted.push_back(is_accepted);
  }
  return found;
}

}  // namespace

FoundAnchors find_anchors(const AnchorData& data,
                          const AnchorSettings& settings,
                          const Classifier& classify, Runtime& runtime) {
  const ItemTable& table = *data.table;
  AnchorSampler sampler(data, settings.batch_rows, classify, runtime);
  AnchorEstimates estimates(settings, sampler);
  AnchorContext context{&table,
                        settings,
                        &estimates,
                        &runtime.kernels(),
                        data.reference_rows,
                        data.is_spare,
                        {}};
  const std::vector<Word> reference = context.rows_meeting({});
  for (std::size_t item = 0; item < table.items.size(); ++item) {
    context.item_rows.push_back(context.count(reference, table.bits[item]));
  }
  std::vector<AnchorSearch> searches =
      run_searches(context, data.labels, runtime);
  const PrunedRules pruned = prune_results(context, searches, runtime);
  return collect_anchors(searches, pruned, estimates, runtime);
}

}  // namespace partialrules
