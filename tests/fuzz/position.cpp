// The first byte is the number in a row. Any position is either refused, or can be played.

#include "fuzz.hpp"
#include "game/variant.hpp"

void ttt::test::fuzz(std::string_view bytes) {
  if (bytes.empty()) return;
  const Game game{{"in_a_row", std::to_string(bytes.front() & 0x0f)},
                  {"position", std::string(bytes.substr(1))}};
  without_refusal([&] {
    Attributes drawn = game.attributes();
    drawn["position"] = draw(game->start);
    require(Game(drawn) == game);
    require_alike_on_targets(game);
  });
}
