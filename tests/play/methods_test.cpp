// The worked example of docs/methods.md is what the engine does.

#include <fmt/format.h>

#include "analysis/exact.hpp"
#include "base/text.hpp"
#include "game/notation.hpp"
#include "random/stream.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "ttt/engine.hpp"

namespace ttt::test {

TEST_CASE("the manual's game has the stream's word, digits, swaps and labels", "[play]") {
  const std::string page = read_file(source_path("docs/methods.md"));
  const Stream stream(42);
  const Batch batch = batch_from(0, 9);
  std::uint32_t word = stream.from(7)();
  CHECK_HAS(page, fmt::format("the state is `{:#018x}`", stream.state_at(7)));
  CHECK_HAS(page, fmt::format("the word `{:#010x}`", word));
  CHECK_HAS(page, fmt::format("below {} are replaced. Ours has {}.", batch.threshold,
                              word * batch.product));

  std::vector<int> deck = Board().empty_cells();
  std::array<int, 9> labels{};
  for (int move = 0; move < 9; ++move) {
    const double fraction = word / 0x1p32;
    const int digit = take_digit(word, 9 - move);
    std::swap(deck[move], deck[move + digit]);
    labels[deck[move]] = move + 1;
    CHECK_HAS(page,
              fmt::format("| {} | {:.6f} | {} | {} | {} | {} {} |", move + 1, fraction, 9 - move,
                          digit, join(deck, " "), symbol(Turns().mover(move)), deck[move]));
  }
  std::string grid;
  for (int cell = 0; cell < 9; ++cell)
    grid += fmt::format("{}{}", labels[cell], cell % 3 == 2 ? '\n' : ' ');
  CHECK_HAS(page, grid);
  deck.resize(7);
  CHECK(replay(Game(), 42, 7).cells == deck);
}

TEST_CASE("the manual's line-free positions give the solver's chances", "[play]") {
  const std::string page = read_file(source_path("docs/methods.md"));
  const Chances chances = Engine().exact(Game());
  BigInt open = chances->games;
  std::uint64_t positions = 1;
  for (int move = 1; move <= 9; ++move) {
    positions = positions * (10 - move) / ((move + 1) / 2);
    const BigInt& wins = chances->wins_by_move[move];
    open = open - wins;
    if (wins == 0) continue;
    CHECK_HAS(page,
              fmt::format("| {} | {} of {} | {} |", move, (open * positions / chances->games).str(),
                          positions, Ratio{wins, chances->games}.text()));
  }
}

}  // namespace ttt::test
