#include "game/size.hpp"

#include "base/error.hpp"
#include "base/number.hpp"
#include "base/text.hpp"

namespace ttt {

Size parse_size(std::string_view text) {
  const std::string lower = lower_case(text);
  const std::vector<std::string_view> sides = split(lower, 'x');
  if (sides.size() < 2) {
    throw bad_input(
        "the board {} must be a width and a height, such as 7x6, or more sides, as in 4x4x4",
        quote(text));
  }
  if (sides.size() > Size::most_axes) {
    throw bad_input("the board {} has more than {} sides, the limit", quote(text), Size::most_axes);
  }
  std::uint64_t cells = 1;
  const auto side = [&](std::size_t axis, std::string_view name) {
    const std::uint64_t length = parse_whole(trim(sides[axis]), name, {1, Size::longest_side});
    cells *= length;
    return static_cast<std::uint8_t>(length);
  };
  Size size{side(0, "the board's width"), side(1, "the board's height")};
  for (std::size_t axis = 2; axis < sides.size(); ++axis) {
    size.depths[axis - 2] = side(axis, "the board's side");
  }
  if (cells > Size::most_cells) {
    throw bad_input("the board {} has {} cells, but the limit is {}", quote(text), cells,
                    Size::most_cells);
  }
  return size;
}

std::string size_text(Size size) {
  std::string text = fmt::format("{}x{}", size.width, size.height);
  for (int axis = 2; axis < size.axes(); ++axis) text += fmt::format("x{}", size.side(axis));
  return text;
}

std::string place_text(int cell, Size size) {
  const auto [row, column] = place_of(cell, size);
  const std::string layer =
      size.layers() > 1 ? fmt::format("layer {}, ", (row - 1) / size.height + 1) : "";
  return fmt::format("{}row {}, column {}", layer, (row - 1) % size.height + 1, column);
}

}  // namespace ttt
