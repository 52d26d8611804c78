// The file kernel's plan and cost. file_game-inl.hpp plays its games.

#include "play/kernel.hpp"

namespace ttt {
namespace {

class FileKernel final : public Kernel {
 public:
  explicit FileKernel(const Brief& brief) : Kernel(brief, "files") {}

  [[nodiscard]] std::optional<Cost> cost(const Piece& piece) const override {
    if (files_.length > FilePlan::most_places && !stays_low(piece.start)) return std::nullopt;
    const std::uint64_t games = brief_.routines->vector_bytes / 2;
    const double step_ns = (has_aims_ ? 70 : 30) + files_.count * file_ns_;
    const double moves = brief_.moves(piece.start);
    return Cost{.game_ns = step_ns * (moves + 1) / static_cast<double>(games),
                .start_ns = 500 + step_ns * moves,  // While the last games end, most lanes idle.
                .smallest_piece = 32 * games};
  }

  [[nodiscard]] Tally play(const Piece& piece, const Pulse& pulse) const override {
    std::vector<std::uint64_t> wins(piece.start.empty_count() + 1);
    const std::vector<std::uint64_t> left = brief_.routines->play_files(
        {brief_.rules, piece.start}, Stream(piece.seed), piece.range, wins);
    Tally tally = tally_of_wins(wins, piece.range.size() - left.size());
    for (const std::uint64_t game : left)
      tally += for_high_games_->play({piece.start, piece.seed, {game, game + 1}}, pulse);
    return tally;
  }

 private:
  // Whether its marks, and nearly all games from there, keep to the places that a lane has.
  [[nodiscard]] bool stays_low(const Board& start) const {
    const auto upper_cells = (files_.length - FilePlan::most_places / 2) * files_.count;
    return brief_.mean_length < 8 * files_.count &&
           std::ranges::count(std::span(start.marks()).first(upper_cells), Mark::none) ==
               upper_cells;
  }

  Files files_{brief_.empty};
  bool has_aims_ = brief_.rules.have_aims();
  double file_ns_ = has_aims_ ? 3.5 * brief_.rules.in_a_row : 3;
  std::unique_ptr<Kernel> for_high_games_ = threat_kernel(brief_);
};

}  // namespace

FilePlan::FilePlan(const Rules& rules, const Board& start)
    : files(start),
      in_a_row(start.in_a_row()),
      moves(start.empty_count()),
      players{rules.player_at(start, 0), rules.player_at(start, 1)} {
  for (const int side : {0, 1}) {
    const Mark mark = start.mover_at(side + 1);
    for (std::size_t file = 0; std::cmp_less(file, files.count); ++file) {
      unsigned bits = 0;
      for (std::size_t place = std::min(files.length, most_places); place-- > 0;)
        bits = 2 * bits + (start.at(files.cell_at({file, place})) == mark ? 1 : 0);
      marked[side][file] = static_cast<Bits>(bits);
    }
  }
}

std::unique_ptr<Kernel> file_kernel(const Brief& brief) {
  const Rules& rules = brief.rules;
  const bool knows = rules.use_only<&Rules::board, &Rules::in_a_row, &Rules::x_player,
                                    &Rules::o_player, &Rules::gravity>() &&
                     rules.aim_only_at_lines();
  const bool fits = (rules.gravity || rules.board.width <= FilePlan::most_places) &&
                    rules.in_a_row > 1 && rules.in_a_row <= FilePlan::most_places &&
                    brief.routines->play_files != nullptr;
  return knows && !rules.are_plain() && fits ? std::make_unique<FileKernel>(brief) : nullptr;
}

}  // namespace ttt
