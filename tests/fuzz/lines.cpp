// Any list of lines is either refused, or has one spelling and can be played.

#include "fuzz.hpp"
#include "game/variant.hpp"

void ttt::test::fuzz(std::string_view bytes) {
  const Game game{{"board", "5x4"}, {"lines", std::string(bytes)}};
  without_refusal([&] {
    require(Game(game.attributes()) == game);
    require_alike_on_targets(game);
  });
}
