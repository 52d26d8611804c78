// The sliced kernel's cost. sliced_game-inl.hpp plays its games.

#include "play/kernel.hpp"

namespace ttt {
namespace {

class Sliced final : public Kernel {
 public:
  explicit Sliced(const Routines& routines) : routines_(routines) {
    const double plane_games = 8 * routines.vector_bytes;
    cost_ = {.game_ns = 150 / plane_games, .start_ns = 17'000, .smallest_piece = 1 << 18};
  }

  [[nodiscard]] Tally play(std::uint64_t seed, Range range, const Pulse& /*pulse*/) const override {
    return routines_.play_sliced(Stream(seed), range);
  }

 private:
  const Routines& routines_;
};

}  // namespace

std::unique_ptr<Kernel> sliced_kernel(const Brief& brief) {
  const bool can_play = brief.wants_digits() && brief.game->is_lab_game();
  return can_play ? std::make_unique<Sliced>(*brief.target.routines) : nullptr;
}

}  // namespace ttt
