#include "plots/openings_map.hpp"

#include <algorithm>
#include <cmath>

#include "game/moves.hpp"
#include "plots/charts.hpp"

namespace ttt::cli {
namespace {

constexpr int most_layers_named = 16;

// Near to a square. Beyond three axes, a row of tiles takes whole axes, so that lines stay
// straight.
int tiles_across(Size size) {
  const double square = std::sqrt(size.layers() * (size.height + 1.0) / (size.width + 1.0));
  if (size.axes() <= 3) return std::min(static_cast<int>(std::ceil(square)), size.layers());
  int across = size.side(2);
  for (int axis = 3; axis < size.axes() && across * std::sqrt(size.side(axis)) <= square; ++axis)
    across *= size.side(axis);
  return across;
}

// Where the cells are drawn, in units of a cell, from the top left. Each layer is a tile, with room
// around it for the names of its rows and columns.
class Tiling {
 public:
  static constexpr int width_in_pixels = 900;
  static constexpr int height_in_pixels = 760;

  explicit Tiling(Size size) : size_(size) {
    across_ = tiles_across(size);
    down_ = (size.layers() + across_ - 1) / across_;
    const double pixels_across = std::max(720.0 / across_ - gap_in_pixels_, 4.0);
    const double pixels_down = std::max(620.0 / down_ - gap_in_pixels_, 4.0);
    pixels_each_ = std::min(pixels_across / size.width, pixels_down / size.height);
  }

  [[nodiscard]] double pixels_each() const { return pixels_each_; }
  /// Of the cell's centre, as gnuplot reads them.
  [[nodiscard]] std::string place(int cell, double right = 0, double down = 0) const {
    const int row = cell / size_.width;
    const int layer = row / size_.height;
    const int tiles_above = layer / across_;
    return fmt::format("{} {}",
                       layer % across_ * (size_.width + gap()) + cell % size_.width + right,
                       tiles_above * (size_.height + gap()) + row % size_.height + down);
  }
  [[nodiscard]] std::string ranges() const {
    const double margin = 0.5 + gap() / 2;
    return fmt::format("set xrange [{}:{}]\nset yrange [{}:{}]\n", -margin,
                       across_ * (size_.width + gap()) - margin,
                       down_ * (size_.height + gap()) - margin, -margin);
  }

 private:
  [[nodiscard]] double gap() const { return gap_in_pixels_ / pixels_each_; }

  Size size_;
  double gap_in_pixels_ = size_.layers() <= most_layers_named ? 56 : 8;
  int across_ = 1;
  int down_ = 1;
  double pixels_each_ = 0;
};

// Rows and columns are named as in a move. Where they are crowded, only some are.
std::string names_data(const Shape& shape, const Tiling& tiling) {
  constexpr double pixels_for_name = 18;
  const Size size = shape.size();
  const int every = static_cast<int>(std::ceil(pixels_for_name / tiling.pixels_each()));
  const double beside = 0.5 + 12 / tiling.pixels_each();
  std::string data = "$names << END\n";
  const auto add = [&](const std::string& place, const std::string& name) {
    data += fmt::format("{} \"{}\"\n", place, name);
  };
  for (int layer = 0; layer < size.layers(); ++layer) {
    const int top_left = layer * size.width * size.height;
    const int bottom_left = top_left + (size.height - 1) * size.width;
    if (size.layers() > 1)
      add(tiling.place(top_left, (size.width - 1) / 2.0, -beside),
          fmt::format("Layer {}", layer + 1));
    for (int column = 0; column < size.width; column += every) {
      const int cell = bottom_left + column;
      add(tiling.place(cell, 0, beside),
          shape.has_gravity() ? name_of_move(shape, cell) : column_letters(column));
    }
    for (int height = 0; height < size.height; height += every) {
      const int cell = bottom_left - height * size.width;
      const int row = shape.has_gravity() ? height + 1 : size.rows() - cell / size.width;
      add(tiling.place(cell, -beside), std::to_string(row));
    }
  }
  return data + "END\n";
}

std::string board_data(const Board& start, const Tiling& tiling) {
  std::string data = "$board << END\n";
  for (int cell = 0; cell < start.shape().cells(); ++cell) {
    const Mark mark = start.at(cell);
    data += fmt::format("{} \"{}\"\n", tiling.place(cell), mark == Mark::none ? ' ' : symbol(mark));
  }
  return data + "END\n";
}

}  // namespace

Chart openings_map(const Game& game, std::span<const Ranked> ranking, std::string_view method) {
  constexpr double pixels_for_number = 34;
  const Board& start = game->start;
  const Tiling tiling(start.size());

  std::vector<double> percents;
  std::string moves = "$moves << END\n";
  for (const Ranked& alike : ranking) {
    percents.push_back(100 * alike.wins.ratio.value());
    for (const int cell : alike.cells)
      moves += fmt::format("{} {}\n", tiling.place(cell), percents.back());
  }
  const auto [least, most] = std::ranges::minmax(percents);
  const std::string title =
      fmt::format("The chance that {} wins after each move ({})", symbol(start.mover()), method);

  const bool has_names = start.size().layers() <= most_layers_named;
  std::string script = moves + "END\n" + board_data(start, tiling) + tiling.ranges();
  if (has_names) script += names_data(start.shape(), tiling);
  script += fmt::format(
      "set title {title}\nset xlabel 'Column'\nset ylabel 'Row'\nset cblabel '{mover} wins (%)'\n"
      "set cbrange [{least}:{most}]\nunset xtics\nunset ytics\nunset border\nunset key\n"
      "set size ratio -1\n"
      "set palette defined (0 '#f3f8fc', 1 '#3d9ad1')\n"  // One hue, and light enough for text.
      "plot $moves using 1:2:(0.5):(0.5):3 with boxxyerror fillstyle solid 1 noborder "
      "linecolor palette, "
      "$board using 1:2:(0.5):(0.5) with boxxyerror fillstyle empty linewidth 0.5 "
      "linecolor '#bbbbbb', "
      "$board using 1:2:3 with labels font ',{mark_size}'",
      fmt::arg("title", literal_lines({game_title(game), title})),
      fmt::arg("mover", symbol(start.mover())), fmt::arg("least", least - 0.05),
      fmt::arg("most", most + 0.05),
      fmt::arg("mark_size", std::clamp(static_cast<int>(tiling.pixels_each() / 3), 5, 30)));
  if (has_names) script += ", $names using 1:2:3 with labels";
  if (tiling.pixels_each() >= pixels_for_number)
    script += ", $moves using 1:2:(sprintf('%.1f', $3)) with labels";
  return {Tiling::width_in_pixels, Tiling::height_in_pixels, script + '\n'};
}

}  // namespace ttt::cli
