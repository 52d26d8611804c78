// A scalar kernel for the lab's board and generators other than the stream's. It plays all nine
// cells of a game's deck, and looks each player's marks up in a table of the rules, so that nothing
// branches.

#include <array>
#include <bit>

#include "play/kernel.hpp"

namespace ttt {
namespace {

constexpr int cells = Size{}.cells();

class Decks final : public Kernel {
 public:
  explicit Decks(const Game& game) : generator_(*game->definition.rng) {
    cost_ = {.game_ns = 60,
             .start_ns = 2000,
             .smallest_piece = generator_.is_sequential ? Cost::whole_job : 1};
  }

  [[nodiscard]] Tally play(std::uint64_t seed, Range range, const Pulse& pulse) const override {
    static const std::array<bool, 1 << cells> has_line = lines_in_sets();
    const std::unique_ptr<Deck> deck = generator_.make_deck(seed, Board().empty_cells());
    std::array<std::uint64_t, cells + 2> ended{};  // By move, and then the draws.
    for_each_game(generator_, *deck, range, pulse, [&] {
      std::array<unsigned, 2> marked{};
      unsigned has_line_at = 1U << (cells + 1);
#pragma GCC unroll 9
      for (int move = 1; move <= cells; ++move) {
        has_line_at |= static_cast<unsigned>(has_line[marked[move % 2] |= 1U << deck->next_cell()])
                       << move;
      }
      ++ended[std::countr_zero(has_line_at)];
    });
    return make_tally(std::span(ended).first(cells + 1), ended.back());
  }

 private:
  static std::array<bool, 1 << cells> lines_in_sets() {
    std::array<bool, 1 << cells> has_line{};
    for (const Window window : windows({}, 3)) {
      const unsigned line = 1U << window.cell(0) | 1U << window.cell(1) | 1U << window.cell(2);
      for (unsigned set = 0; set < has_line.size(); ++set)
        has_line[set] = has_line[set] || (set & line) == line;
    }
    return has_line;
  }

  const Generator& generator_;
};

}  // namespace

std::unique_ptr<Kernel> deck_kernel(const Brief& brief) {
  const bool can_play =
      brief.wants_speed() && brief.game->is_lab_game() && !brief.game->plays_digits();
  return can_play ? std::make_unique<Decks>(brief.game) : nullptr;
}

}  // namespace ttt
