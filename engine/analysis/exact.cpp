#include "analysis/exact.hpp"

#include "base/error.hpp"
#include "base/system/cpus.hpp"
#include "game/positions.hpp"

namespace ttt {
namespace {

Weights weigh(const Game& game, const Heed& heed) {
  const Board& start = game->start;
  if (start.winner() != Mark::none) return {{1}, 0};
  if (start.is_over()) return {{}, 1};
  if (!game->is_plain) {
    Positions::check_size(start, "with players or gravity, exact chances reach");
    return weigh_choices(game, heed);
  }
  if (start.empty_count() > most_exact_cells) {
    throw bad_input("exact chances reach {} empty cells, and this board has {}", most_exact_cells,
                    start.empty_count());
  }
  return weigh_plain_game(start, heed);
}

}  // namespace

Chances exact_chances(const Game& game, int threads, const Heed& heed) try {
  Weights weights;
  with_threads(threads, [&] { weights = weigh(game, heed); });
  return Chances({game, weights});
} catch (const Error& error) {
  if (error.kind() != Error::Kind::bad_input) throw;
  throw bad_input("{}; simulate it instead", error.what());
}

bool is_quick_to_solve(const Game& game) {
  const Board& start = game->start;
  return start.is_over() ||
         (game->is_plain ? start.empty_count() <= 20 : Positions::numbers_for(start) <= 1e6);
}

std::optional<Chances> QuickChances::of(const Game& game) {
  constexpr std::size_t most_known = 4096;
  if (const auto known = known_.find(game); known != known_.end()) return known->second;
  if (!is_quick_to_solve(game)) return std::nullopt;
  if (known_.size() == most_known) known_.clear();
  return known_.emplace(game, exact_chances(game)).first->second;
}

Decimal Ratio::rounded(int places) const {
  const BigInt scale('1' + std::string(places, '0'));
  const auto units = static_cast<__uint128_t>((numerator * scale + denominator / 2) / denominator);
  return {static_cast<__int128_t>(units), places};
}

Fraction Ratio::reduced() const {
  const BigInt common = gcd(numerator, denominator);
  return {(numerator / common).text(), (denominator / common).text(), value()};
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
  std::vector<Fraction> chances;
  chances.reserve(data_->lengths.size());
  for (const BigInt& games : data_->lengths)
    chances.push_back(Ratio{games, data_->games}.reduced());
  return chances;
}

}  // namespace ttt
