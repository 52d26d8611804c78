// The lane kernel: deals, plays and counts a range of games on any board, a block at a time.
//
//   block  one game in each lane, first played only as far as the plan's horizon
//   ends   the label of each game's winning move, or `never`
//   open   games that outlasted the horizon, gathered until they fill a block of their own

#include "game/tally.hpp"
#include "play/kernels/lane_boards-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE::lanes {

template <class Label>
class Blocks {
 public:
  explicit Blocks(const LanePlan& plan) : plan_(plan), boards_(plan), wins_(plan.cells + 1) {}

  Tally play(const Stream& stream, Range range) {
    const Dealer<Label> dealer(stream, plan_.deals);
    Block<Label> open;
    std::size_t open_games = 0;
    const auto finish_open_games = [&]() HWY_ATTR {
      dealer.deal(open, plan_.cells, boards_.digits());
      play_dealt(std::exchange(open_games, 0), plan_.cells);
    };

    for (Block<Label> block = dealer.block_from(range.first); block.first_game < range.end;
         dealer.advance(block)) {
      const std::size_t games = std::min<std::uint64_t>(width, range.end - block.first_game);
      dealer.deal(block, plan_.horizon, boards_.digits());
      const Row<Label> ends = play_dealt(games, plan_.horizon);
      for (std::size_t lane = 0; plan_.horizon < plan_.cells && lane < games; ++lane) {
        if (ends.lane[lane] != Boards<Label>::never) continue;
        open.game[open_games] = block.first_game + lane;
        open.state.of(open_games) = block.state.of(lane);
        if (++open_games == width) finish_open_games();
      }
    }
    if (open_games > 0) finish_open_games();
    return tally(range.size());
  }

  /// Plays one game for each of `words`, on a board whose moves make one batch.
  Tally play_words(std::span<const std::uint32_t> words) {
    for (std::size_t first = 0; first < words.size(); first += width) {
      deal_words(words.subspan(first), plan_.deals.front(), boards_.digits());
      play_dealt(std::min(width, words.size() - first), plan_.cells);
    }
    return tally(words.size());
  }

 private:
  static constexpr hn::ScalableTag<Label> d{};
  static constexpr std::size_t width = Row<Label>::size;

  // Counts the games that are won within `moves` moves, and returns where each game ended.
  Row<Label> play_dealt(std::size_t games, int moves) {
    assert(games <= width && moves <= plan_.cells);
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
