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
  // Say that it is each player's first three marks, and try every order of their turns.
  std::array x{1, 2, 3, 4, 5};
  std::array o{1, 2, 3, 4};
  for (bool more = true; more;
       more = std::ranges::next_permutation(o).found || std::ranges::next_permutation(x).found) {
    ++count.orders_per_board;
    if (std::max({o[0], o[1], o[2]}) < std::max({x[0], x[1], x[2]})) ++count.o_first;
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
