// The first byte is the number in a row. Any position is either refused, or can be played.

#include "fuzz.hpp"
#include "game/notation.hpp"
#include "play/plain.hpp"
#include "play/player.hpp"

void ttt::test::fuzz(std::string_view bytes) {
  if (bytes.empty()) return;
  const Position position = parse_position(bytes.substr(1));
  const Board start(position.size, bytes.front() & 0x0f, position.marks);
  without_refusal([&] {
    require(parse_position(draw(start)) == position);
    require(Player(start, best_target()).play(1, {0, 64}) == play_plainly(start, 1, {0, 64}));
  });
}
