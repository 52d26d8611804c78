#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <random>

#include "game/tally.hpp"

namespace ttt::test {

enum class Bug : std::uint8_t {
  none,
  misses_diagonal,
  misses_rows,
  misses_columns,
  last_win_is_draw,
  plays_on,
  takes_next_cell,
  loses_turn,
  shuffles_naively,
  seeds_once,
  seeds_never,
  seeds_constant,
  seeds_each_game,
  seeds_each_game_keeps_deck,
  makes_counts_up,
};

/// The C library's generator on Windows.
struct WindowsRand {
  explicit WindowsRand(unsigned seed) : state(seed) {}
  unsigned operator()() { return (state = state * 214013 + 2531011) >> 16 & 0x7fff; }
  unsigned state;
};

/// A solution of the lab, as students write it.
template <class Generator = std::minstd_rand>
class Student {
 public:
  explicit Student(Bug bug) : bug_(bug) {}

  std::string report_on(const Jobs& jobs) {
    std::string text;
    for (const Job& job : jobs) {
      const auto seed = static_cast<unsigned>(bug_ == Bug::seeds_constant ? 1 : job.seed);
      if (bug_ != Bug::seeds_never && (bug_ != Bug::seeds_once || text.empty()))
        random_ = Generator(seed);
      Counts counts{};
      for (std::uint64_t game = 0; game < job.games; ++game) {
        if (bug_ == Bug::seeds_each_game || bug_ == Bug::seeds_each_game_keeps_deck)
          random_ = Generator(seed);
        if (game == 0 || bug_ != Bug::seeds_each_game_keeps_deck)
          std::iota(deck_.begin(), deck_.end(), 0);
        ++counts[play()];
      }
      if (bug_ == Bug::makes_counts_up) {
        counts = {job.games * 737 / 1260, job.games * 121 / 420, 0};
        counts[drawn] = job.games - total(counts);
      }
      text += report({job, {0, job.games}, counts[x_win], counts[o_win], counts[drawn]});
    }
    return text;
  }

 private:
  [[nodiscard]] bool has_line(unsigned marks) const {
    for (const unsigned line : {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124}) {
      const bool is_missed = (bug_ == Bug::misses_diagonal && line == 0124) ||
                             (bug_ == Bug::misses_rows && line >> std::countr_zero(line) == 7) ||
                             (bug_ == Bug::misses_columns && line % 0111 == 0);
      if (!is_missed && (marks & line) == line) return true;
    }
    return false;
  }

  // A taken cell loses the turn.
  unsigned pick(unsigned move, unsigned taken) {
    if (bug_ != Bug::takes_next_cell && bug_ != Bug::loses_turn) return 1U << deck_[move];
    auto cell = random_() % 9;
    while (bug_ == Bug::takes_next_cell && (taken >> cell & 1) != 0) cell = (cell + 1) % 9;
    return 1U << cell & ~taken;
  }

  Outcome play() {
    for (unsigned i = 0; i < 9; ++i)
      std::swap(deck_[i],
                deck_[bug_ == Bug::shuffles_naively ? random_() % 9 : i + random_() % (9 - i)]);
    std::array<unsigned, 2> marks{};
    for (unsigned move = 0; (marks[0] | marks[1]) != 0777; ++move) {
      marks[move % 2] |= pick(move, marks[0] | marks[1]);
      if (bug_ == Bug::last_win_is_draw && move == 8) return drawn;
      if (bug_ != Bug::plays_on && has_line(marks[move % 2])) break;
    }
    if (has_line(marks[0])) return x_win;
    return has_line(marks[1]) ? o_win : drawn;
  }

  Bug bug_;
  Generator random_{1};
  std::array<unsigned, 9> deck_{};
};

}  // namespace ttt::test
