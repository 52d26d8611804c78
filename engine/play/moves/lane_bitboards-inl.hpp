// The vector kernel for players and gravity. It chooses the lanes for lane_games-inl.hpp.

#include <functional>
#include <optional>
#include <span>

#include "play/kernel.hpp"
#include "play/moves/scalar_bitboards.hpp"
#include "play/moves/scalar_windows.hpp"

#if defined(TTT_LANE_BITBOARDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TTT_LANE_BITBOARDS_INL
#undef TTT_LANE_BITBOARDS_INL
#else
#define TTT_LANE_BITBOARDS_INL
#endif

#include "play/moves/lane_games-inl.hpp"

#if TTT_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE::lane_bitboards {

class LaneBitboardKernel final : public Kernel {
 public:
  static bool knows(const KernelContext& context) {
    const Rules& rules = context.rules;
    if (rules.need_search() || rules.are_plain()) return false;
    const Strips strips(rules.shape);
    if (!rules.shape.is_flat_grid()) {
      return context.is_tuned() && strips.count <= Size::longest_side &&
             strips.length <= widest_lane;
    }
    return rules.shape.in_a_row() <= longest_line &&
           (strips.length <= widest_lane || keeps_low(context, widest_lane));
  }

  explicit LaneBitboardKernel(const KernelContext& context)
      : Kernel(context, "lane_bitboards", Detail::endings) {
    if (strips_.length <= lane_bits_) return;
    add_scalar_bitboard_kernel(context, for_high_games_);
    add_scalar_window_kernel(context, for_high_games_);
  }

  [[nodiscard]] std::optional<Cost> cost(const Workload& load) const override {
    const std::uint64_t width = 8 * vector_bytes / lane_bits_;
    const double moves = context_.moves(load.start) + 2;  // A lane waits for its stage to end.
    const double start_threats_ns = windows_ && rules_.have_aims() ? 2 * step_ns_ : 0;
    return Cost{.game_ns = step_ns_ * moves / static_cast<double>(width),
                .task_ns = 10 + 2.0 * strips_.count + start_threats_ns,
                .call_ns = 100 + step_ns_ * moves,  // While the last games end, most lanes idle.
                .fewest_games = 32 * width};
  }

  void play(std::span<const Task> tasks, const OnProgress& on_progress) const override {
    const auto otherwise = [&](const Task& task) {
      for_high_games_.front()->play({&task, 1}, on_progress);
    };
    if (lane_bits_ == 8) return play_in<std::uint8_t>(tasks, otherwise);
    if (lane_bits_ == 16) return play_in<std::uint16_t>(tasks, otherwise);
    play_in<std::uint32_t>(tasks, otherwise);
  }

  [[nodiscard]] std::size_t bytes() const override {
    return (windows_ ? windows_->bytes() : 0) +
           (for_high_games_.empty() ? 0 : for_high_games_.front()->bytes());
  }

 private:
  static constexpr int widest_lane = 32;

  // With gravity a strip may outgrow its lane, if nearly all games keep to so many places.
  static bool keeps_low(const KernelContext& context, int places) {
    const Shape& shape = context.rules.shape;
    return shape.has_gravity() && shape.is_flat_grid() &&
           2 * context.mean_length < places * shape.columns();
  }

  // A byte needs a bit to spare, and must count the cells.
  [[nodiscard]] int narrowest_lane() const {
    if (strips_.length < 8 && rules_.shape.cells() < 256) return 8;
    return strips_.length <= 16 || keeps_low(context_, 16) ? 16 : widest_lane;
  }

  // Of one move in all lanes.
  [[nodiscard]] double guess_step_ns() const {
    const double terms = windows_ ? static_cast<double>(windows_->terms()) : 0;
    if (!rules_.have_aims()) return 18 + 2.0 * strips_.count + 0.4 * terms;
    return 35 +
           (windows_ ? 4.0 * strips_.count + terms : 1.6 * strips_.count * rules_.shape.in_a_row());
  }

  template <class Lane>
  void play_in(std::span<const Task> tasks,
               const std::function<void(const Task&)>& otherwise) const {
    if (!strips_.has_gravity) {
      Games<Lane, false, true>(plan_, otherwise).play(tasks);
    } else if (rules_.have_aims()) {
      Games<Lane, true, true>(plan_, otherwise).play(tasks);
    } else {
      Games<Lane, true, false>(plan_, otherwise).play(tasks);
    }
  }

  const Rules& rules_ = context_.rules;
  const Strips strips_{rules_.shape};
  const std::unique_ptr<const WindowPatterns> windows_ =
      rules_.shape.is_flat_grid() ? nullptr : std::make_unique<WindowPatterns>(rules_.shape);
  const Plan plan_{rules_, strips_, Schedule(context_.empty), windows_.get()};
  const int lane_bits_ = narrowest_lane();
  const double step_ns_ = guess_step_ns();
  Kernels for_high_games_;
};

}  // namespace ttt::HWY_NAMESPACE::lane_bitboards
HWY_AFTER_NAMESPACE();
#endif

#endif
