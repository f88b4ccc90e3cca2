#include "core/anchors/anchor_sampler.h"

namespace partialrules {
namespace {

constexpr std::size_t kAnswerSlots = std::size_t{1} << 21U;
constexpr std::size_t kMostWaiting = std::size_t{1} << 21U;

std::uint64_t nth_random(const std::uint64_t stream, const std::uint64_t n) {
  return mix_bits(stream + (n + 1) * kGoldenStep);
}

std::size_t random_below(const std::uint64_t random, const std::size_t count) {
  return static_cast<std::size_t>((random >> 32U) * count >> 32U);
}

std::uint64_t cell_key(const std::size_t column, const double value) {
  return nth_random(mix_bits(bits_of(value) + 1), column);
}

}  // namespace

AnchorSampler::AnchorSampler(const AnchorData& data,
                             const std::size_t batch_rows, Classifier classify,
                             Runtime& runtime)
    : data_(&data),
      batch_rows_(std::min(batch_rows, kAnswerSlots / 4)),
      classify_(std::move(classify)),
      runtime_(&runtime),
      answers_(kAnswerSlots) {
  batch_.edits.resize(data.columns.size());
}

// Values come from the rows to explain only if the reference has none.
const AnchorSampler::Constraint& AnchorSampler::constraint(
    const std::size_t first, const std::size_t last) {
  const auto [place, is_new] = constraints_.try_emplace({first, last});
  Constraint& made = place->second;
  if (!is_new) return made;
  const ItemTable& table = *data_->table;
  const std::size_t words = table.bits.words();
  made.column = table.items[first].column;
  made.met.resize(words);
  intersect(table.bits[first], table.bits[last], words, made.met.data());
  for_each_bit(made.met.data(), words, [&](const std::size_t row) {
    if (row < data_->reference_rows || made.donors.empty() ||
        made.donors.front() >= data_->reference_rows) {
      made.donors.push_back(static_cast<std::uint32_t>(row));
    }
  });
  return made;
}

void AnchorSampler::draw(const AnchorItems& items, const std::uint32_t total,
                         SampleTally& tally) {
  const std::vector<Item>& about = data_->table->items;
  active_.clear();
  for (std::size_t k = 0; k < items.size(); ++k) {
    const std::size_t first = items[k];
    if (k + 1 < items.size() &&
        about[items[k + 1]].column == about[first].column) {
      ++k;
    }
    active_.push_back(&constraint(first, items[k]));
  }
  for (; tally.drawn < total; ++tally.drawn) {
    draw_one(nth_random(tally.stream, tally.drawn), tally);
    if (asked_.size() >= batch_rows_ || waiting_.size() >= kMostWaiting) {
      flush();
    }
  }
}

void AnchorSampler::draw_one(const std::uint64_t random, SampleTally& tally) {
  const std::size_t row = random_below(random, data_->reference_rows);
  std::uint64_t key = nth_random(0, row);
  changes_.clear();
  for (const Constraint* const wanted : active_) {
    if (test_bit(wanted->met.data(), row)) continue;
    const std::uint32_t donor = wanted->donors[random_below(
        nth_random(random, wanted->column), wanted->donors.size())];
    changes_.emplace_back(wanted->column, donor);
    key += cell_key(wanted->column, data_->columns[wanted->column][donor]);
  }
  key |= std::uint64_t{1} << 63U;
  Answer& answer = find(key);
  if (answer.known) {
    tally.hits += static_cast<std::uint32_t>(answer.label == tally.label);
    return;
  }
  waiting_.emplace_back(&answer, &tally);
  if (answer.key == key) return;
  answer.key = key;
  for (const auto& [column, donor] : changes_) {
    batch_.edits[column].at.push_back(static_cast<int>(asked_.size()));
    batch_.edits[column].from.push_back(static_cast<int>(donor));
  }
  batch_.rows.push_back(static_cast<int>(row));
  asked_.push_back(&answer);
}

AnchorSampler::Answer& AnchorSampler::find(const std::uint64_t key) {
  std::size_t slot = key % kAnswerSlots;
  while (answers_[slot].key != 0 && answers_[slot].key != key) {
    slot = (slot + 1) % kAnswerSlots;
  }
  return answers_[slot];
}

void AnchorSampler::flush() {
  runtime_->check();
  if (asked_.empty()) return;
  const std::vector<int> labels = classify_(batch_);
  for (std::size_t i = 0; i < asked_.size(); ++i) {
    asked_[i]->label = labels.at(i);
    asked_[i]->known = true;
  }
  for (const auto& [answer, tally] : waiting_) {
    tally->hits += static_cast<std::uint32_t>(answer->label == tally->label);
  }
  stored_ += asked_.size();
  if (stored_ > kAnswerSlots / 2) {
    answers_.assign(kAnswerSlots, {});
    stored_ = 0;
  }
  asked_.clear();
  waiting_.clear();
  batch_.rows.clear();
  batch_.edits.assign(batch_.edits.size(), {});
}

}  // namespace partialrules
