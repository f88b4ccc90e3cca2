// Exact search for columns with few cuts. Each condition's rows are bits, and
// each rule's tally is counted from them.
#include "core/search/narrowing.h"
#include "core/search/packed_rows.h"
#include "core/search/search.h"

namespace partialrules {
namespace {

class alignas(64) BitsetWalker {
 public:
  BitsetWalker(const BinnedTable& table, const Scores& scores,
               const PackedRows& packed, Runtime& runtime, const BestRule& best)
      : packed_(&packed),
        runtime_(&runtime),
        check_(runtime),
        narrowing_(table, scores.classes(), best),
        whole_(scores.width()),
        tally_(scores.width()) {}

  BestRule& best() { return narrowing_.best(); }

  std::vector<ConditionId> add_one(const std::vector<Word>& rows,
                                   const ConditionId* const first,
                                   const ConditionId* const last) {
    count(rows.data(), rows.data(), whole_.data());
    const std::size_t size = narrowing_.prefix().size();
    if (size > 0 &&
        !best().worth_narrowing(whole_[0], narrowing_.least_cost(whole_.data()),
                                size)) {
      return {};
    }
    ConditionId follower = 0;
    return narrowing_.extend(first, last, whole_[0], [&](const ConditionId id) {
      if (id == follower && packed_->opposes_last[id]) {
        subtract(whole_.data(), tally_.data(), tally_.size(), tally_.data());
      } else {
        count(rows.data(), packed_->conditions.colptr(id), tally_.data());
      }
      follower = id + 1;
      return tally_.data();
    });
  }

  // Every rule that goes on with live[index] and then has later conditions.
  void descend(const std::vector<Word>& rows,
               const std::vector<ConditionId>& live, const std::size_t index) {
    if (index + 1 == live.size()) return;
    check_.after((live.size() - index) *
                 (rows.size() + packed_->kinds.size() * tally_.size()));
    const Word* const met = packed_->conditions.colptr(live[index]);
    std::vector<Word> inside(rows.size());
    intersect(rows.data(), met, rows.size(), inside.data());
    narrowing_.prefix().push_back(live[index]);
    const std::vector<ConditionId> next =
        add_one(inside, &live[index + 1], live.data() + live.size());
    for (std::size_t i = 0; i < next.size(); ++i) descend(inside, next, i);
    narrowing_.prefix().pop_back();
  }

 private:
  void count(const Word* const a, const Word* const b, Units* const tally) {
    const auto count_both = runtime_->kernels().count_both;
    for (std::size_t lane = 0; lane < tally_.size(); lane += kLanes) {
      store_lanes(tally + lane, Lanes{});
    }
    for (const PackedRows::Kind& kind : packed_->kinds) {
      const auto rows = static_cast<Units>(
          count_both(a + kind.first_word, b + kind.first_word, kind.words));
      for (std::size_t lane = 0; lane < tally_.size(); lane += kLanes) {
        store_lanes(tally + lane, load_lanes(tally + lane) +
                                      load_lanes(kind.tally + lane) * rows);
      }
    }
  }

  const PackedRows* packed_;
  Runtime* runtime_;
  PacedCheck check_;
  Narrowing narrowing_;
  std::vector<Units> whole_;
  std::vector<Units> tally_;
};

class BitsetSearch final : public Search {
 public:
  BitsetSearch(const BinnedTable& table, std::vector<ConditionId> ids,
               const Scores& scores, Runtime& runtime)
      : table_(&table),
        scores_(&scores),
        runtime_(&runtime),
        all_(std::move(ids)) {}

  void run(const RowBits& rows, BestRule& best) override {
    const std::size_t count = count_bits(rows.data(), rows.size());
    if (all_.empty() || count == 0) return;
    // Packing again pays once a quarter of the bits are dead.
    if (packed_.rows == 0 || 4 * count < 3 * packed_.rows) {
      packed_ = pack_rows(*table_, *scores_, list_rows(rows), *runtime_);
    }
    const auto walker = [&] {
      return BitsetWalker(*table_, *scores_, packed_, *runtime_, best);
    };
    BitsetWalker first = walker();
    const std::vector<ConditionId> live =
        first.add_one(packed_.open, all_.data(), all_.data() + all_.size());
    best.merge(first.best());
    share_search(*runtime_, live.size(), Runtime::kMuchWork, best, walker,
                 [&](BitsetWalker& own, const std::size_t index) {
                   own.descend(packed_.open, live, index);
                 });
  }

  void forget(const Rows& removed) override {
    for (const Row row : removed) {
      const Row bit = packed_.place[row];
      packed_.open[bit / kWordBits] &= ~(Word{1} << (bit % kWordBits));
    }
  }

 private:
  const BinnedTable* table_;
  const Scores* scores_;
  Runtime* runtime_;
  std::vector<ConditionId> all_;
  PackedRows packed_;
};

}  // namespace

std::unique_ptr<Search> bitset_search(const BinnedTable& table,
                                      std::vector<ConditionId> ids,
                                      const Scores& scores, Runtime& runtime) {
  return std::make_unique<BitsetSearch>(table, std::move(ids), scores, runtime);
}

}  // namespace partialrules
