#include "analysis/derivations.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace ttt {
namespace {

constexpr unsigned all_cells = 0777;  // One octal digit for each row.

bool has_line(unsigned cells) {
  constexpr std::array lines{0700U, 0070U, 0007U, 0444U, 0222U, 0111U, 0421U, 0124U};
  return std::ranges::any_of(lines, [&](unsigned line) { return (cells & line) == line; });
}

// For a player with `marks` marks, three of them in a line: how many of their orders complete the
// line with mark number 3, 4, ...
template <std::size_t marks>
std::array<std::uint64_t, marks + 1> orders_by_completion() {
  std::array<int, marks> turn_of_mark{};
  std::iota(turn_of_mark.begin(), turn_of_mark.end(), 1);
  std::array<std::uint64_t, marks + 1> orders{};
  for (bool more = true; more; more = std::ranges::next_permutation(turn_of_mark).found) {
    ++orders[std::max({turn_of_mark[0], turn_of_mark[1], turn_of_mark[2]})];
  }
  return orders;
}

Outcome play_order(const std::array<int, 9>& order) {
  std::array<unsigned, 2> marked{};
  for (std::size_t move = 0; move < order.size(); ++move) {
    marked[move % 2] |= 1U << order[move];
    if (has_line(marked[move % 2])) return move % 2 == 0 ? x_win : o_win;
  }
  return drawn;
}

}  // namespace

Counts CaseCount::counts() const {
  return {x_alone() * orders_per_board + with_both * x_first(),
          o_alone() * orders_per_board + with_both * o_first, ties() * orders_per_board};
}

CaseCount count_cases() {
  CaseCount count;
  for (unsigned xs = 0; xs <= all_cells; ++xs) {
    if (std::popcount(xs) != 5) continue;
    ++count.boards;
    if (has_line(xs)) ++count.with_x_line;
    if (has_line(all_cells ^ xs)) ++count.with_o_line;
    if (has_line(xs) && has_line(all_cells ^ xs)) ++count.with_both;
  }
  // Where both have a line, each has just one: two of X's would cross all the others.
  const auto by_x = orders_by_completion<5>();
  const auto by_o = orders_by_completion<4>();
  for (std::size_t x_turn = 0; x_turn < by_x.size(); ++x_turn) {
    for (std::size_t o_turn = 0; o_turn < by_o.size(); ++o_turn) {
      count.orders_per_board += by_x[x_turn] * by_o[o_turn];
      if (o_turn < x_turn) count.o_first += by_x[x_turn] * by_o[o_turn];
    }
  }
  return count;
}

Counts play_all_orders() {
  std::array<int, 9> order{};
  std::iota(order.begin(), order.end(), 0);
  Counts counts{};
  for (bool more = true; more; more = std::ranges::next_permutation(order).found) {
    ++counts[play_order(order)];
  }
  return counts;
}

}  // namespace ttt
