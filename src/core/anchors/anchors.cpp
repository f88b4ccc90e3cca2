#include "core/anchors/anchors.h"

#include "core/anchors/anchor_search.h"

namespace partialrules {
namespace {

// Later rows start from the anchors of earlier ones, so few run at first. Never
// do so many run that their candidates fill the memory.
constexpr std::size_t kFirstSearches = 32;
constexpr std::size_t kMostCandidates = 50000;
constexpr std::size_t kRankingsKept = 500000;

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

FoundAnchors collect_anchors(std::vector<AnchorSearch>& searches,
                             const AnchorEstimates& estimates,
                             Runtime& runtime) {
  FoundAnchors found;
  std::unordered_map<const AnchorEstimate*, std::size_t> numbers;
  for (AnchorSearch& search : searches) {
    runtime.check();
    search.adopt();
    const AnchorEstimate* const anchor = search.result();
    const auto [place, is_new] = numbers.try_emplace(anchor, numbers.size());
    found.of_row.push_back(place->second);
    if (!is_new) continue;
    found.anchors.push_back(*anchor);
    found.accepted.push_back(estimates.verdict(*anchor) ==
                             AnchorVerdict::kAccepted);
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
  return collect_anchors(searches, estimates, runtime);
}

}  // namespace partialrules
