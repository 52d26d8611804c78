#include "play/simd/board_screen.hpp"

#include <algorithm>
#include <map>

#include "play/task.hpp"

namespace ttt {
namespace {

constexpr std::uint8_t holds = 0xff;

void repeat_for_next_board(BoardScreen::CellMask& mask) {
  for (int cell = 0; cell < TaskList::widest_vector; ++cell) mask.push_back(mask[cell]);
}

}  // namespace

std::optional<BoardScreen> BoardScreen::of(const Rules& rules) {
  constexpr std::size_t most_patterns = 128;
  const Shape& shape = rules.shape;
  BoardScreen screen{static_cast<std::size_t>(shape.cells()), shape.size().width, shape.in_a_row()};

  std::map<std::vector<int>, CellMask> by_offsets;
  std::vector<int> offsets;
  shape.for_each_window([&](Window window) {
    if (by_offsets.size() > most_patterns) return;
    const Cell first = std::ranges::min(window);
    offsets.clear();
    for (const Cell cell : window) {
      if (cell != first) offsets.push_back(cell - first);
    }
    std::ranges::sort(offsets);
    by_offsets.try_emplace(offsets, screen.cells).first->second[first] = holds;
  });
  if (by_offsets.size() > most_patterns) return std::nullopt;
  for (auto& [its_offsets, mask] : by_offsets) {
    repeat_for_next_board(mask);
    screen.patterns.push_back({its_offsets, std::move(mask)});
  }

  for (int cell = 0; cell < shape.cells(); ++cell) {
    screen.needs_support.push_back(shape.support_of(cell) ? holds : 0);
  }
  repeat_for_next_board(screen.needs_support);
  for (int marks = 0; marks <= shape.cells(); ++marks) {
    screen.xs_due.push_back(static_cast<std::uint16_t>(rules.turns.order.moves_of_x(marks)));
  }
  return screen;
}

}  // namespace ttt
