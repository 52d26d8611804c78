// The lane kernel: deals, plays and counts a range of games on any board, a block at a time.
//
//   block  one game in each lane, first played only as far as the horizon
//   ends   the label of each game's winning move, or `never`
//   open   games that outlasted the horizon, gathered until they fill a block of their own

#include "play/kernel.hpp"
#include "play/shuffle/label_boards-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE::lanes {

template <class Label>
class Blocks {
 public:
  explicit Blocks(const LabelPlan& plan)
      : plan_(plan), boards_(plan, memory_), wins_(plan.cells + 1, &memory_) {}

  Tally play(const Piece& piece, int horizon) {
    const DigitDealer<Label> dealer(Stream(piece.seed), plan_.deals);
    const Range range = piece.range;
    const auto play_block = [&](const Block<Label>& some, std::size_t games, int moves) HWY_ATTR {
      dealer.deal(some, moves, boards_.digits());
      const Row<Label> ends = play_dealt(games, moves);
      for (std::size_t lane = 0; !piece.winners.empty() && lane < games; ++lane) {
        const Label end = ends.lane[lane];
        piece.winners[some.first_game + some.game[lane] - range.first] = piece.start.winner_after(
            end - Boards<Label>::label_of(-1), end != Boards<Label>::never);
      }
      return ends;
    };

    Block<Label> block = dealer.block_from(range.first);
    Block<Label> open;
    if (horizon < plan_.cells) open = block;  // Spare lanes are played too, so they need games.
    std::size_t open_games = 0;
    for (; block.first_game < range.end; dealer.advance(block)) {
      const std::size_t games = std::min<std::uint64_t>(width, range.end - block.first_game);
      const Row<Label> ends = play_block(block, games, horizon);
      for (std::size_t lane = 0; horizon < plan_.cells && lane < games; ++lane) {
        if (ends.lane[lane] != Boards<Label>::never) continue;
        open.game[open_games] = block.first_game - open.first_game + lane;
        open.state.of(open_games) = block.state.of(lane);
        if (++open_games == width) play_block(open, std::exchange(open_games, 0), plan_.cells);
      }
    }
    if (open_games > 0) play_block(open, open_games, plan_.cells);
    return tally_of_wins(wins_, range.size());
  }

  /// Plays one game for each of `words`, on a board whose moves make one batch.
  Tally play_words(std::span<const std::uint32_t> words) {
    for (std::size_t first = 0; first < words.size(); first += width) {
      deal_words(words.subspan(first), plan_.deals.front(), boards_.digits());
      play_dealt(std::min(width, words.size() - first), plan_.cells);
    }
    return tally_of_wins(wins_, words.size());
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

  const LabelPlan& plan_;
  // The heap would take longer over a small board's rows than a few games do.
  alignas(Row<Label>) std::array<std::byte, 1 << 15> room_;
  std::pmr::monotonic_buffer_resource memory_{room_.data(), room_.size()};
  Boards<Label> boards_;
  std::pmr::vector<std::uint64_t> wins_;  // by move
};

inline Tally play(const LabelPlan& plan, int horizon, const Piece& piece) {
  return plan.cells <= LabelPlan::most_byte_cells
             ? Blocks<std::uint8_t>(plan).play(piece, horizon)
             : Blocks<std::uint16_t>(plan).play(piece, horizon);
}

inline Tally play_words(const LabelPlan& plan, std::span<const std::uint32_t> words) {
  return Blocks<std::uint8_t>(plan).play_words(words);
}

}  // namespace ttt::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();
