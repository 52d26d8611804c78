// The exact chances of a game with players or gravity. The chance of reaching each position is
// passed on to those that follow, a move at a time. All chances of one move share a denominator, so
// they are whole numbers, and passing them on takes only products and sums.

#include <tbb/parallel_for.h>

#include <algorithm>
#include <deque>
#include <numeric>

#include "analysis/exact.hpp"

namespace ttt {
namespace {

// Any start that `Positions` takes needs under 460 bits.
using Weight = boost::multiprecision::checked_uint512_t;

struct Reached {
  Positions::Node node;
  Weight weight;
};

// How one move divides each weight into parts. The odds that the player follows its policy are
// `careful` to `careless`.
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
  Sweep(const Board& start, Solvers& solvers)
      : solver_(solvers.of(start)),
        places_(static_cast<std::size_t>(Positions::numbers_for(start))) {
    open_.push_back({solver_->positions().start(), 1});
  }

  /// Makes a move in every open position, and returns the weight of the games that get a line.
  Weight advance(std::span<const Aim> aims, const Division& division,
                 const CancelCheck& check_cancel) {
    const std::deque<Reached> before = std::exchange(open_, {});
    // In the order of their numbers, positions and those that follow them lie close in every array.
    std::vector<std::uint64_t> order;  // Each has a number, and below that its place.
    order.reserve(before.size());
    for (const Reached& reached : before)
      order.push_back(std::uint64_t{reached.node.number} << 32 | order.size());
    std::ranges::sort(order);

    // What the policy picks out may take a search, so that is found for a stretch at once, in
    // parallel.
    constexpr std::size_t stretch = 1 << 15;
    std::vector<Positions::Cells> picks(std::min(stretch, order.size()));
    Weight won = 0;
    for (std::size_t first = 0; first < order.size(); first += stretch) {
      check_cancel();
      const std::size_t count = std::min(stretch, order.size() - first);
      const auto at = [&](std::size_t i) -> const Reached& {
        return before[static_cast<std::uint32_t>(order[first + i])];
      };
      tbb::parallel_for(std::size_t{0}, count,
                        [&](std::size_t i) { picks[i] = solver_->picked_out(at(i).node, aims); });
      for (std::size_t i = 0; i < count; ++i) pass_on(at(i), picks[i], division, won);
    }
    return won;
  }

  [[nodiscard]] Weight open_weight() const {
    Weight sum = 0;
    for (const Reached& reached : open_) sum += reached.weight;
    return sum;
  }

 private:
  void pass_on(const Reached& from, Positions::Cells picks, const Division& division, Weight& won) {
    const Positions::Node& node = from.node;
    const Positions::Cells lines = solver_->positions().own_lines(node);
    const Positions::Cells moves = division.careless > 0 ? node.legal : picks;
    std::array<Weight*, 32> onward;  // By move. All are fetched first, so that their waits overlap.
    for_each_bit(moves, [&](int bit) {
      onward[bit] =
          (lines >> bit & 1) != 0 ? &won : &weight_of(solver_->positions().after(node, bit));
      __builtin_prefetch(onward[bit]);
      __builtin_prefetch(onward[bit] + 1);
    });
    const std::uint64_t by_chance =
        division.careless * division.multiple / std::popcount(node.legal);
    const std::uint64_t by_rule = division.careful * division.multiple / std::popcount(picks);
    const Weight if_picked = from.weight * (by_chance + by_rule);
    const Weight if_not = from.weight * by_chance;
    for_each_bit(moves,
                 [&](int bit) { *onward[bit] += (picks >> bit & 1) != 0 ? if_picked : if_not; });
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

Weights weigh_choices(const Game& game, Solvers& solvers, const CancelCheck& check_cancel) {
  const int cells = game->start.empty_count();
  const int stacks = static_cast<int>(game->start.legal_moves().size());
  Sweep sweep(game->start, solvers);
  std::vector<BigInt> wins{0};
  for (int move = 0; move < cells; ++move) {
    const Mark mover = game->start.mover(move);
    const Division division(game->rules.player(mover), std::min(stacks, cells - move));
    for (BigInt& earlier : wins) earlier *= division.parts();
    wins.emplace_back(sweep.advance(game->rules.aims_of(mover), division, check_cancel));
  }
  return {wins, sweep.open_weight()};
}

}  // namespace ttt
