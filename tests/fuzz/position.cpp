// The first byte is the number in a row. Any position is either refused, or can be played.

#include "fuzz.hpp"
#include "game/notation.hpp"
#include "play/kernel_set.hpp"

void ttt::test::fuzz(std::string_view bytes) {
  if (bytes.empty()) return;
  const Position position = parse_position(bytes.substr(1));
  const Board start = Rules{position.size, bytes.front() & 0x0f}.set_up(position.marks);
  without_refusal([&] {
    require(parse_position(draw(start)) == position);
    const Game game{{"in_a_row", std::to_string(start.in_a_row())}, {"position", draw(start)}};
    const auto play_on = [&](std::string_view target) {
      return KernelCache(find_target(target)).of(game->rules(), 64)->play(start, 1, {0, 64});
    };
    require(play_on("") == play_on("reference"));
  });
}
