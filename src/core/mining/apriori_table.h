// The frequent items of a labelled table, numbered from the rarest.
#ifndef PARTIALRULES_CORE_MINING_APRIORI_TABLE_H_
#define PARTIALRULES_CORE_MINING_APRIORI_TABLE_H_

#include "core/table/items.h"

namespace partialrules {

// One item's rows, packed class after class. Class c has the words from
// starts[c] to starts[c + 1].
struct Projection {
  BitColumns bits;  // Valid for that item and the later ones.
  std::vector<std::size_t> starts;
};

class MiningTable {
 public:
  // `labels` count from 0. `all` must outlive the table.
  MiningTable(const ItemTable& all, const std::vector<int>& labels,
              std::size_t classes, std::uint32_t min_count, Runtime& runtime);

  std::size_t size() const { return sources_.size(); }
  std::size_t rows() const { return all_->rows; }
  std::size_t words() const { return all_->bits.words(); }
  std::size_t classes() const { return classes_; }

  // The item's number in `all`.
  std::size_t source(const std::size_t i) const { return sources_[i]; }
  const Item& item(const std::size_t i) const { return all_->items[source(i)]; }
  const Word* bits(const std::size_t i) const { return all_->bits[source(i)]; }
  const Word* class_bits(const std::size_t c) const { return class_bits_[c]; }

  // The items of the same column and side that hold in all of item i's rows.
  const std::vector<std::size_t>& looser(const std::size_t i) const {
    return looser_[i];
  }

  std::uint32_t count(const Word* const a, const Word* const b) const {
    return static_cast<std::uint32_t>(kernels_->count_both(a, b, words()));
  }
  // The count of the commonest class among `rows`.
  std::uint32_t top_count(const Word* rows) const;

  void project(std::size_t item, Projection& projection) const;

 private:
  void find_looser(Runtime& runtime);
  void store_by_row();

  const ItemTable* all_;
  const Kernels* kernels_;
  std::size_t classes_;
  BitColumns class_bits_;
  std::vector<std::size_t> sources_;
  std::vector<std::vector<std::size_t>> looser_;
  BitColumns by_row_;  // For each 64 items, a word for each row.
};

}  // namespace partialrules

#endif
