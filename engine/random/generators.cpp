// Both decks are Fisher-Yates shuffles, as docs/stream.md defines them.

#include "random/generators.hpp"

#include <array>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "random/lab_random.hpp"
#include "random/stream.hpp"

namespace ttt {
namespace {

// Each game starts from the sorted cells, and swaps only as far as it is played.
class PcgDeck final : public Deck {
 public:
  PcgDeck(std::uint64_t seed, std::vector<int> cells) : stream_(seed), sorted_(std::move(cells)) {}

  void start(std::uint64_t game) override {
    const std::uint64_t first_word = game * first_batches[size()].batches;
    words_.advance(first_word - std::exchange(next_word_, first_word));
    cells_ = sorted_;
    move_ = batch_end_ = 0;
  }

  int next_cell() override {
    if (move_ == batch_end_) {
      const Batch batch = look_up_batch(move_, size());
      word_ = words_();
      if (!batch.accepts(word_)) word_ = stream_.replacement(next_word_, batch);
      batch_end_ = batch.end_move;
      ++next_word_;
    }
    std::swap(cells_[move_], cells_[move_ + take_digit(word_, size() - move_)]);
    return cells_[move_++];
  }

 private:
  [[nodiscard]] int size() const { return static_cast<int>(sorted_.size()); }

  Stream stream_;
  std::vector<int> sorted_;
  std::vector<int> cells_;
  pcg32 words_ = stream_.from(0);
  std::uint64_t next_word_ = 0;  // As an index into the stream.
  std::uint32_t word_ = 0;       // The latest, less the digits that were taken from it.
  int move_ = 0;
  int batch_end_ = 0;
};

// As in the lab's program, each game shuffles the whole deck that the last one left.
class LabDeck final : public Deck {
 public:
  LabDeck(std::uint64_t seed, std::vector<int> cells)
      : random_(static_cast<std::uint32_t>(seed)), cells_(std::move(cells)) {}

  void start(std::uint64_t game) override {
    constexpr unsigned size = 9;
    for (; shuffles_ <= game; ++shuffles_) {
      for (unsigned move = 0; move + 1 < size; ++move) {
        std::swap(cells_[move], cells_[move + random_() % (size - move)]);
      }
    }
    move_ = 0;
  }

  int next_cell() override { return cells_[move_++]; }

 private:
  LabRandom random_;
  std::vector<int> cells_;
  std::uint64_t shuffles_ = 0;
  int move_ = 0;
};

template <class Kind>
std::unique_ptr<Deck> make(std::uint64_t seed, std::vector<int> cells) {
  return std::make_unique<Kind>(seed, std::move(cells));
}

constexpr auto generator_table = std::to_array<Generator>({
    {.name = "pcg", .make_deck = make<PcgDeck>},
    {.name = "lab",
     .make_deck = make<LabDeck>,
     .is_sequential = true,
     .needs_lab_game = true,
     .least_seed = 1,
     .most_seed = std::numeric_limits<std::uint32_t>::max()},
});

}  // namespace

std::span<const Generator> generators() { return generator_table; }

const Generator* parse_generator(std::string_view name) {
  for (const Generator& generator : generator_table) {
    if (lower_case(name) == generator.name) return &generator;
  }
  throw bad_input("the generator {} is unknown; choose pcg or lab", quote(name));
}

}  // namespace ttt
