#include "analysis/exact.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace ttt {

Weights weigh(const Game& game, Solvers& solvers, const CancelCheck& check_cancel) {
  const Board& start = game->start;
  if (start.winner() != Mark::none) return {.wins_by_move = {1}, .draws = 0};
  if (start.is_over()) return {.wins_by_move = {}, .draws = 1};
  check_playable(game);  // Or the advice to simulate it would be wrong.
  if (!game->is_plain()) {
    Positions::check(start, "with players or gravity, exact chances reach",
                     "; simulate it instead");
    return weigh_choices(game, solvers, check_cancel);
  }
  if (start.empty_count() > most_exact_cells) {
    throw bad_input(
        "exact chances reach {} empty cells, and this board has {}; simulate it instead",
        most_exact_cells, start.empty_count());
  }
  return weigh_plain_game(start, check_cancel);
}

bool is_quick_to_solve(const Game& game) {
  const Board& start = game->start;
  if (start.is_over()) return true;
  return game->is_plain() ? start.empty_count() <= 20 : Positions::numbers_for(start) <= 1e6;
}

// The time for a plain game doubles with each empty cell. Up to 16, it is about a millisecond.
bool is_worth_solving(const Game& game, std::uint64_t games) {
  constexpr int most_cells_always_solved = 16;
  constexpr std::uint64_t sets_for_each_game = 16;
  if (!is_quick_to_solve(game)) return false;
  const Board& start = game->start;
  if (start.is_over() || !game->is_plain() || start.empty_count() <= most_cells_always_solved) {
    return true;
  }
  return games >= (std::uint64_t{1} << start.empty_count()) / sets_for_each_game;
}

Decimal Ratio::rounded(int places) const {
  const BigInt scale = pow(BigInt(10), places);
  const BigInt units = (abs(numerator) * scale + denominator / 2) / denominator;
  return {static_cast<__int128_t>(numerator < 0 ? -units : units), places};
}

Fraction Ratio::reduced() const {
  const BigInt common = gcd(numerator, denominator);
  return {(numerator / common).str(), (denominator / common).str(), value()};
}

Chances::Data::Data(Game of, Weights weights)
    : game(std::move(of)), wins_by_move(std::move(weights.wins_by_move)) {
  while (!wins_by_move.empty() && wins_by_move.back() == 0) wins_by_move.pop_back();
  BigInt common = weights.draws;
  for (const BigInt& wins : wins_by_move) common = gcd(common, wins);
  for (std::size_t move = 0; move < wins_by_move.size(); ++move) {
    wins_by_move[move] /= common;
    if (wins_by_move[move] > 0)
      counts[win_at(game->start, static_cast<int>(move))] += wins_by_move[move];
  }
  counts[drawn] = weights.draws / common;

  lengths = wins_by_move;
  if (counts[drawn] > 0) {
    lengths.resize(game->start.empty_count() + 1);
    lengths.back() += counts[drawn];
  }
  for (std::size_t move = 0; move < lengths.size(); ++move) {
    games += lengths[move];
    moves += lengths[move] * move;
  }
}

Chances::Chances(Data data) : data_(std::make_shared<const Data>(std::move(data))) {}
Fraction Chances::x_wins() const { return data_->of(x_win).reduced(); }
Fraction Chances::o_wins() const { return data_->of(o_win).reduced(); }
Fraction Chances::draws() const { return data_->of(drawn).reduced(); }
Fraction Chances::lead() const { return data_->lead().reduced(); }
Fraction Chances::mean_length() const { return data_->mean_length().reduced(); }

std::vector<Fraction> Chances::lengths() const {
  return mapped(data_->lengths,
                [&](const BigInt& games) { return Ratio{games, data_->games}.reduced(); });
}

}  // namespace ttt
