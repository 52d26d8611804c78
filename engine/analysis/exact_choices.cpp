// The exact chances of a game with players or gravity. The chance of reaching each position is
// passed on to those that follow, a move at a time. All chances of one move share a denominator, so
// they are whole numbers, and passing them on takes only products and sums.

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <deque>
#include <numeric>

#include "analysis/exact.hpp"
#include "game/solver.hpp"

namespace ttt {
namespace {

// Any start that `Positions` takes needs under 460 bits.
using Weight = boost::multiprecision::checked_uint512_t;

struct Reached {
  Positions::Node node;
  Weight weight;
};

// How one move divides each weight. Of `parts()`, the rule steers `careful` in `careful +
// careless`.
struct Division {
  Division(const Player& player, int most_moves) {
    const std::uint32_t common = std::gcd(player.care, Player::full_care);
    careful = player.care / common;
    careless = (Player::full_care - player.care) / common;
    for (std::uint64_t moves = 2; std::cmp_less_equal(moves, most_moves); ++moves)
      multiple = std::lcm(multiple, moves);
  }

  [[nodiscard]] std::uint64_t parts() const { return (careful + careless) * multiple; }

  std::uint64_t careful;
  std::uint64_t careless;
  std::uint64_t multiple = 1;  // Of every number of moves that there can be.
};

class Sweep {
 public:
  explicit Sweep(const Board& start)
      : solver_(Solver::of(start)),
        places_(static_cast<std::size_t>(Positions::numbers_for(start))) {
    open_.push_back({solver_->positions().start(), 1});
  }

  /// Makes a move in every open position, and returns the weight of the games that it wins.
  Weight advance(const Player& player, const Division& division, const Heed& heed) {
    const std::deque<Reached> before = std::exchange(open_, {});
    // In the order of their numbers, positions and those that follow them lie close in every array.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> order(before.size());
    for (std::uint32_t place = 0; const Reached& reached : before) {
      order[place] = {reached.node.number, place};
      ++place;
    }
    std::ranges::stable_sort(order, {}, [](const auto& entry) { return entry.first; });

    Weight won = 0;
    for (const auto& [number, place] : order) {
      if (place % 4096 == 0) heed();
      pass_on(before[place], player, division, won);
    }
    return won;
  }

  [[nodiscard]] Weight open_weight() const {
    Weight sum = 0;
    for (const Reached& reached : open_) sum += reached.weight;
    return sum;
  }

 private:
  void pass_on(const Reached& from, const Player& player, const Division& division, Weight& won) {
    const auto& [node, weight] = from;
    const Positions& positions = solver_->positions();
    const Positions::Cells picks = solver_->picked_out(node, *player.rule);
    const Positions::Cells winning = positions.winning(node, node.side);
    const std::uint64_t by_chance =
        division.careless * division.multiple / std::popcount(node.legal);
    const std::uint64_t by_rule = division.careful * division.multiple / std::popcount(picks);

    const auto share_out = [&](Positions::Cells moves, std::uint64_t parts) {
      if (moves == 0 || parts == 0) return;
      const Weight share = weight * parts;
      for_each_bit(moves, [&](int bit) {
        ((winning >> bit & 1) != 0 ? won : weight_of(positions.after(node, bit))) += share;
      });
    };
    share_out(picks, by_chance + by_rule);
    share_out(node.legal & ~picks, by_chance);
  }

  Weight& weight_of(const Positions::Node& node) {
    std::uint32_t& place = places_[node.number];
    if (place == 0) {
      open_.push_back({node, 0});
      place = static_cast<std::uint32_t>(open_.size());
    }
    return open_[place - 1].weight;
  }

  std::shared_ptr<const Solver> solver_;
  std::deque<Reached> open_;           // After the moves so far, those with no line.
  std::vector<std::uint32_t> places_;  // By number: a position's place in `open_`, from 1.
};

}  // namespace

Weights weigh_choices(const Game& game, const Heed& heed) {
  const int cells = game->start.empty_count();
  const int stacks = static_cast<int>(game->start.legal_moves().size());
  Sweep sweep(game->start);
  std::vector<BigInt> wins{0};
  for (int move = 0; move < cells; ++move) {
    const Player& player = game->player_at(move);
    const Division division(player, std::min(stacks, cells - move));
    for (BigInt& earlier : wins) earlier = earlier * division.parts();
    wins.emplace_back(sweep.advance(player, division, heed).str());
  }
  return {wins, BigInt(sweep.open_weight().str())};
}

}  // namespace ttt
