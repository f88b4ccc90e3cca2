// Perturbed rows for Anchors, and the black box's verdicts on them. Sample s of
// a stream starts from the same reference row under every rule. Similar rules
// thus make many equal rows, and the black box is asked about each only once.
#ifndef PARTIALRULES_CORE_ANCHORS_ANCHOR_SAMPLER_H_
#define PARTIALRULES_CORE_ANCHORS_ANCHOR_SAMPLER_H_

#include <map>
#include <utility>

#include "core/table/items.h"

namespace partialrules {

// Items in ascending order, so that those of one column are neighbours.
using AnchorItems = std::vector<std::size_t>;

// Copies of `rows`, in which copy at[k] takes a column's value from row
// from[k].
struct PerturbedRows {
  struct Edits {
    std::vector<int> at;
    std::vector<int> from;
  };
  std::vector<int> rows;
  std::vector<Edits> edits;  // For each column.
};

// Gives the class of each row. It runs on the calling thread.
using Classifier = std::function<std::vector<int>(const PerturbedRows&)>;

// The reference rows come first. The rows to explain come last, and may be the
// same ones.
struct AnchorData {
  const ItemTable* table;
  std::vector<ColumnView> columns;
  std::size_t reference_rows;
  std::vector<bool> is_spare;  // Items tried only when the others fail.
  std::vector<int> labels;     // Of the rows to explain.
};

// Of the first `drawn` samples of `stream`, `hits` got the class `label`.
struct SampleTally {
  std::uint64_t stream = 0;
  int label = 0;
  std::uint32_t drawn = 0;
  std::uint32_t hits = 0;
};

class AnchorSampler {
 public:
  AnchorSampler(const AnchorData& data, std::size_t batch_rows,
                Classifier classify, Runtime& runtime);

  // Extends `tally` to `total` samples. Its hits are complete after flush().
  void draw(const AnchorItems& items, std::uint32_t total, SampleTally& tally);
  void flush();

 private:
  // What a rule asks of one column, and the rows that have such a value.
  struct Constraint {
    std::size_t column;
    std::vector<Word> met;
    std::vector<std::uint32_t> donors;
  };
  struct Answer {
    std::uint64_t key = 0;  // Zero in a free slot.
    int label = 0;
    bool known = false;
  };

  const Constraint& constraint(std::size_t first, std::size_t last);
  void draw_one(std::uint64_t random, SampleTally& tally);
  Answer& find(std::uint64_t key);

  const AnchorData* data_;
  std::size_t batch_rows_;
  Classifier classify_;
  Runtime* runtime_;
  std::map<std::pair<std::size_t, std::size_t>, Constraint> constraints_;
  std::vector<const Constraint*> active_;
  std::vector<std::pair<std::size_t, std::uint32_t>> changes_;
  std::vector<Answer> answers_;  // A hash table, emptied when half full.
  std::size_t stored_ = 0;
  PerturbedRows batch_;
  std::vector<Answer*> asked_;
  std::vector<std::pair<const Answer*, SampleTally*>> waiting_;
};

}  // namespace partialrules

#endif
