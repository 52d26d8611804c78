// The lane kernel: deals, plays and counts a range of games on any board, a block at a time.

#include "game/tally.hpp"
#include "play/kernels/lane_boards-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE::lanes {

template <class Label>
class Blocks {
 public:
  explicit Blocks(const LanePlan& plan) : plan_(plan), boards_(plan), wins_(plan.cells + 1) {}

  Tally play(const Stream& stream, Range range) {
    const Dealer dealer(stream, plan_.batches);
    const std::uint64_t words_per_game = plan_.batches.size();
    const Leap to_next_block = stream.leap(words_per_game * width);
    Block<Label> block = first_block(stream, range.first);
    Block<Label> open;
    const auto finish_open_games = [&]() HWY_ATTR {
      dealer.deal(open, plan_.cells, boards_.digits());
      play_dealt(std::exchange(open.games, 0), plan_.cells);
    };

    for (std::uint64_t first = range.first; first < range.end; first += width) {
      block.games = std::min<std::uint64_t>(width, range.end - first);
      dealer.deal(block, plan_.horizon, boards_.digits());
      const Row<Label> ends = play_dealt(block.games, plan_.horizon);
      for (std::size_t lane = 0; plan_.horizon < plan_.cells && lane < block.games; ++lane) {
        if (ends.lane[lane] != Boards<Label>::never) continue;
        open.first_word[open.games] = block.first_word[lane];
        open.state[open.games] = block.state[lane];
        if (++open.games == width) finish_open_games();
      }
      for (std::uint64_t& index : block.first_word) index += words_per_game * width;
      for (std::size_t lane = 0; lane < width; lane += hn::MaxLanes(d64)) {
        std::uint64_t* const states = &block.state[lane];
        hn::StoreU(take_leap(hn::LoadU(d64, states), to_next_block), d64, states);
      }
    }
    if (open.games > 0) finish_open_games();
    return tally(range.size());
  }

  /// Plays one game for each of `words`, on a board whose moves make one batch.
  Tally play_words(std::span<const std::uint32_t> words) {
    for (std::size_t first = 0; first < words.size(); first += width) {
      const std::size_t games = std::min(width, words.size() - first);
      std::array<std::uint32_t, width> some{};
      std::ranges::copy(words.subspan(first, games), some.begin());
      for (std::size_t lane = 0; lane < width; lane += hn::MaxLanes(d16)) {
        take_digits(hn::LoadU(d32, &some[lane]), hn::LoadU(d32, &some[lane + hn::MaxLanes(d32)]),
                    plan_.batches.front(), boards_.digits(), lane);
      }
      play_dealt(games, plan_.cells);
    }
    return tally(words.size());
  }

 private:
  static constexpr hn::ScalableTag<Label> d{};
  static constexpr std::size_t width = Row<Label>::size;

  [[nodiscard]] Block<Label> first_block(const Stream& stream, std::uint64_t game) const {
    const Leap to_next_game = stream.leap(plan_.batches.size());
    std::uint64_t state = stream.state_at(game * plan_.batches.size());
    Block<Label> block;
    for (std::size_t lane = 0; lane < width; ++lane) {
      block.first_word[lane] = (game + lane) * plan_.batches.size();
      block.state[lane] = std::exchange(state, to_next_game(state));
    }
    return block;
  }

  // Counts the games that are won within `moves` moves, and returns where each game ended.
  Row<Label> play_dealt(std::size_t games, int moves) {
    const auto ends = hn::IfThenElseZero(hn::FirstN(d, games), boards_.play(moves));
    std::uint64_t* const wins = wins_.data();
    for (int move = 0; move < moves; ++move) {
      wins[move + 1] += hn::CountTrue(d, hn::Eq(ends, hn::Set(d, Boards<Label>::label_of(move))));
    }
    Row<Label> row;
    row.store(ends);
    return row;
  }

  [[nodiscard]] Tally tally(std::uint64_t games) const {
    Tally tally = make_tally(wins_, 0);
    tally.add_draws(games - tally.games());
    return tally;
  }

  const LanePlan& plan_;
  Boards<Label> boards_;
  std::vector<std::uint64_t> wins_;  // by move
};

inline Tally play(const LanePlan& plan, const Stream& stream, Range range) {
  return plan.has_byte_labels() ? Blocks<std::uint8_t>(plan).play(stream, range)
                                : Blocks<std::uint16_t>(plan).play(stream, range);
}

inline Tally play_words(const LanePlan& plan, std::span<const std::uint32_t> words) {
  return Blocks<std::uint8_t>(plan).play_words(words);
}

}  // namespace ttt::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();
