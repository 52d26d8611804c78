#include "analysis/exact.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace ttt {
namespace {

bool can_count_sets(const Rules& rules) {
  return rules.use_only<&Rules::board, &Rules::in_a_row, &Rules::rng>();
}

}  // namespace

Weights weigh(const Game& game, Solvers& solvers, const CancelCheck& check_cancel) {
  const Board& start = game->start;
  if (start.winner() != Mark::none) return {{1}, 0};
  if (start.is_over()) return {{}, 1};
  check_playable(game);  // Or the advice to simulate it would be wrong.
  if (!can_count_sets(game->rules())) {
    Positions::check(game->rules(), start, "with players or gravity, exact chances reach",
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
  if (can_count_sets(game->rules())) return start.empty_count() <= 20;
  return Positions::know(game->rules()) && Positions::numbers_for(start) <= 1e6;
}

std::optional<Chances> quick_chances(const Engine& engine, const Game& game) {
  return is_quick_to_solve(game) ? std::optional(engine.exact(game)) : std::nullopt;
}

Decimal Ratio::rounded(int places) const {
  const BigInt scale = pow(BigInt(10), places);
  return {static_cast<__int128_t>((numerator * scale + denominator / 2) / denominator), places};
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
  for (int move = 0; BigInt & wins : wins_by_move)
    counts[win_at(game->start, move++)] += wins = wins / common;
  counts[drawn] = weights.draws / common;

  lengths = wins_by_move;
  if (counts[drawn] > 0) {
    lengths.resize(game->start.empty_count() + 1);
    lengths.back() += counts[drawn];
  }
  for (std::uint64_t move = 0; const BigInt& count : lengths) {
    games += count;
    moves += count * move++;
  }
}

Chances::Chances(Data data) : data_(std::make_shared<const Data>(std::move(data))) {}
Fraction Chances::x_wins() const { return data_->of(x_win).reduced(); }
Fraction Chances::o_wins() const { return data_->of(o_win).reduced(); }
Fraction Chances::draws() const { return data_->of(drawn).reduced(); }
Fraction Chances::mean_length() const { return data_->mean_length().reduced(); }

std::vector<Fraction> Chances::lengths() const {
  return mapped(data_->lengths,
                [&](const BigInt& games) { return Ratio{games, data_->games}.reduced(); });
}

}  // namespace ttt
