#include "play/plain.hpp"

#include <utility>

#include "random/stream.hpp"

namespace ttt {
namespace {

class PcgPlayer {
 public:
  PcgPlayer(const Board& start, std::uint64_t seed)
      : start_(start),
        empty_cells_(start.empty_cells()),
        batches_(batches_for(start.empty_count())),
        stream_(seed) {}

  // Returns the board at the end of the game.
  const Board& play(std::uint64_t game) {
    board_ = start_;
    deck_ = empty_cells_;
    std::uint64_t index = game * batches_.size();
    pcg32 words = stream_.from(index);
    for (const Batch& batch : batches_) {
      std::uint32_t word = words();
      if (!batch.accepts(word)) word = stream_.replacement(index, batch);
      ++index;
      for (int move = batch.first_move; move < batch.end_move; ++move) {
        if (board_.is_over()) return board_;
        std::swap(deck_[move], deck_[move + take_digit(word, board_.empty_count())]);
        board_.play(deck_[move]);
      }
    }
    return board_;
  }

  // Starts with the last game's moves.
  [[nodiscard]] const std::vector<int>& deck() const { return deck_; }

 private:
  Board start_;
  std::vector<int> empty_cells_;
  std::vector<Batch> batches_;
  Stream stream_;
  Board board_;
  std::vector<int> deck_;
};

// Marks the deck's cells in turn until the game is over, and returns how many it took.
int play_deck(Board& board, const std::vector<int>& deck) {
  int moves = 0;
  while (!board.is_over()) board.play(deck[moves++]);
  return moves;
}

}  // namespace

Tally play_plainly(const Board& start, std::uint64_t seed, Range range) {
  PcgPlayer player(start, seed);
  Tally tally;
  for (std::uint64_t game = range.first; game < range.end; ++game) {
    tally.add_games(start, player.play(game));
  }
  return tally;
}

LabPlayer::LabPlayer(std::uint64_t seed)
    : random_(static_cast<std::uint32_t>(seed)), deck_(Board().empty_cells()) {}

Tally LabPlayer::play(std::uint64_t games) {
  const Board start;
  Board board;
  Tally tally;
  for (std::uint64_t game = 0; game < games; ++game) {
    board = start;
    play_deck(board, shuffle());
    tally.add_games(start, board);
  }
  return tally;
}

const std::vector<int>& LabPlayer::shuffle() {
  constexpr unsigned cells = Size{}.cells();
  for (unsigned move = 0; move + 1 < cells; ++move) {
    std::swap(deck_[move], deck_[move + random_() % (cells - move)]);
  }
  return deck_;
}

std::vector<int> replay(const Game& game, std::uint64_t seed, std::uint64_t index) {
  std::vector<int> deck;
  if (game.rng() == Rng::lab) {
    LabPlayer player(seed);
    for (std::uint64_t earlier = 0; earlier < index; ++earlier) player.shuffle();
    deck = player.shuffle();
  } else {
    PcgPlayer player(game.start(), seed);
    player.play(index);
    deck = player.deck();
  }
  Board board = game.start();
  deck.resize(play_deck(board, deck));
  return deck;
}

}  // namespace ttt
