// The vector kernel for players and gravity. One game is in each lane of 8 or 16 bits, with a
// vector for each strip (strips.hpp). The lanes move in step. After each stage of a few moves,
// those whose games are over take the next games, of whichever task comes next.
//
//   side     in the order XO, 0 moves first from a lane's start, and all lanes take turns in step.
//   In
//            any other, 0 is the mover, and a lane's sides are exchanged whenever that changes.
//   marks    for each side and strip, a bit for each place
//   threats  likewise, the places on which a side's next mark would make a line, legal or not
//   picks    for each strip, the legal moves that the mover's policy picks out; `counts` how many

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "play/kernel.hpp"
#include "play/moves/scalar_bitboards.hpp"
#include "play/moves/scalar_windows.hpp"
#include "play/moves/strips.hpp"

#if defined(TTT_LANE_BITBOARDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TTT_LANE_BITBOARDS_INL
#undef TTT_LANE_BITBOARDS_INL
#else
#define TTT_LANE_BITBOARDS_INL
#endif

#include "play/moves/lane_lines-inl.hpp"
#include "play/simd/lane_generators-inl.hpp"

#if TTT_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE::lane_bitboards {
using namespace lanes;

inline constexpr int margin = Strips::most_places - 1;  // Of empty strips, at both edges.

inline constexpr int stage_moves = 4;  // Even, so that with XO each stage begins with side 0.

/// By the empty cells before a stage, a bit for each of its moves after which the mover changes.
/// It is empty for XO.
class Schedule {
 public:
  explicit Schedule(const Board& empty) {
    if (empty.turns().alternate()) return;
    const int cells = empty.empty_count();
    changes_.resize((cells / block + 1) * block);
    for (int marks = 0; marks < cells; ++marks) {
      for (int move = 0; move < stage_moves; ++move) {
        if (empty.mover(marks + move) == empty.mover(marks + move + 1)) continue;
        changes_[cells - marks] |= static_cast<std::uint8_t>(1 << move);
      }
    }
  }

  [[nodiscard]] bool is_empty() const { return changes_.empty(); }

  /// Each lane's entry. A vector can look up only one block of bytes at a time.
  template <class D>
  [[nodiscard]] HWY_INLINE hn::Vec<D> at(D d, hn::Vec<D> empty_cells) const {
    using Lane = hn::TFromD<D>;
    constexpr hn::ScalableTag<std::uint8_t> bytes;
    const auto place = hn::And(empty_cells, hn::Set(d, block - 1));
    const auto first = hn::Sub(empty_cells, place);
    auto found = hn::Zero(d);
    for (std::size_t i = 0; i < changes_.size(); i += block) {
      const auto entries = hn::TableLookupBytes(hn::LoadDup128(bytes, &changes_[i]), place);
      found = hn::IfThenElse(hn::Eq(first, hn::Set(d, static_cast<Lane>(i))), entries, found);
    }
    return found;
  }

 private:
  static constexpr int block = 16;

  std::vector<std::uint8_t> changes_;
};

/// All that a game has to know: in a `Row` for each lane's, or in a plain number for one start's.
template <class Value, int spare = 0>
struct State {
  Value* marks(int side) { return &framed[side][margin]; }

  std::array<std::array<Value, margin + Size::longest_side + margin + spare>, 2> framed;
  std::array<std::array<Value, Size::longest_side + spare>, 2> threats;
  Value empty_cells;
  Value open_strips;  ///< Those that are not full. Only games without aims keep count.
  Value is_x_first;   ///< All bits are set if side 0 is X.
};

template <class Lane, bool has_gravity, bool has_aims>
class Games {
 public:
  Games(const Rules& rules, const Strips& strips, const Schedule& schedule,
        const std::function<void(const Task&)>& otherwise)
      : rules_(rules), strips_(strips), schedule_(schedule), play_otherwise_(otherwise) {
    const int edge = in_a_row_ - 1;
    for (const int side : {0, 1}) {
      std::fill_n(games_.marks(side) - edge, strips.count + 2 * edge, Row<Lane>{});
      if (has_aims) std::fill_n(games_.threats[side].begin(), strips.count, Row<Lane>{});
    }
    games_.empty_cells = games_.open_strips = games_.is_x_first = {};
  }

  void play(std::span<const Task> tasks) {
    waiting_ = tasks;
    for (refill(~std::uint64_t{0} >> (64 - width)); busy_ != 0;) {
      Row<Lane> ends;
      const std::uint64_t over = play_stage(ends) & busy_;
      count(over, ends);
      refill(over);
    }
  }

 private:
  using Lines = lanes::Lines<Lane>;
  using Generators = LaneGenerators<Lane>;
  using Bits = typename Lines::Bits;
  using Stack = std::array<Row<Lane>, Size::longest_side>;
  static constexpr hn::ScalableTag<Lane> d{};
  static constexpr int width = Row<Lane>::size;
  enum End : std::uint8_t { is_drawn, has_line, is_too_high };

  static HWY_INLINE Bits all(int value) { return hn::Set(d, static_cast<Lane>(value)); }
  static HWY_INLINE auto is_none(Bits bits) { return hn::Eq(bits, hn::Zero(d)); }
  [[nodiscard]] bool is_tall() const { return sizeof(Lane) > 1 && strips_.length > places_; }

  // Returns the lanes whose games are over. Such a game plays on uncounted, even with no move.
  HWY_INLINE std::uint64_t play_stage(Row<Lane>& ends) {
    for (auto& [to_pick, to_take_care] : words_) {
      to_pick = generators_.next();
      if (has_aims && is_careless_) to_take_care = generators_.next();
    }
    Bits is_open = all(-1);
    Bits end = all(is_drawn);
    const Bits changes = schedule_.at(d, games_.empty_cells.load());
#pragma GCC unroll 1  // More copies would only take longer to compile.
    for (int move = 0; move < stage_moves; ++move) {
      const int side = schedule_.is_empty() ? move % 2 : 0;
      const auto [place, lines] = has_aims ? move_by_aims(move, side) : drop_at_random(move, side);
      if (!schedule_.is_empty())
        exchange_sides(hn::VecFromMask(d, hn::TestBit(changes, all(1 << move))));
      const Bits empty_cells = hn::Add(games_.empty_cells.load(), is_open);
      games_.empty_cells.store(empty_cells);
      Bits now = hn::Min(lines, all(has_line));
      if (is_tall())
        now = hn::IfThenElse(is_none(now),
                             hn::And(Lines::down(place, margin - 1), all(is_too_high)), now);
      end = hn::OrAnd(end, now, is_open);
      is_open = hn::IfThenZeroElse(is_none(empty_cells), hn::IfThenElseZero(is_none(now), is_open));
    }
    ends.store(end);
    return bits_of(d, is_none(is_open));
  }

  struct Move {
    Bits place;  // As a bit.
    Bits lines;  // Not zero if it makes one.
  };

  // In the lanes that have all bits set.
  HWY_INLINE void exchange_sides(Bits lanes) {
    const auto exchange = [&](Row<Lane>& one, Row<Lane>& other) HWY_ATTR {
      const Bits difference = hn::And(hn::Xor(one.load(), other.load()), lanes);
      one.store(hn::Xor(one.load(), difference));
      other.store(hn::Xor(other.load(), difference));
    };
    for (int strip = 0, strips = strips_.count; strip < strips; ++strip) {
      exchange(games_.marks(0)[strip], games_.marks(1)[strip]);
      if (has_aims) exchange(games_.threats[0][strip], games_.threats[1][strip]);
    }
    games_.is_x_first.store(hn::Xor(games_.is_x_first.load(), lanes));
  }

  // With gravity and no aims, the number of moves is known beforehand, so one pass is enough.
  HWY_INLINE Move drop_at_random(int move, int side) {
    Row<Lane>* const marks = games_.marks(side);
    const int strips = strips_.count;
    const Bits on_board = all((1 << places_) - 1);
    Bits number = pick(move, games_.open_strips.load());
    Bits place = hn::Zero(d);
    Bits along = hn::Zero(d);  // The side's marks in the move's strip.
    for (int strip = 0; strip < strips; ++strip) {
      const Bits legal = legal_in(strip, on_board);
      const auto is_here = is_none(number);  // Also at any full strips before the right one.
      const Bits mark = hn::IfThenElseZero(is_here, legal);
      const Bits own = hn::Or(marks[strip].load(), mark);
      marks[strip].store(own);
      place = hn::Or(place, mark);
      along = hn::IfThenElse(is_here, own, along);
      number = hn::Sub(number, hn::Min(legal, all(1)));
    }
    const auto fills_strip = hn::Eq(place, all(1 << (places_ - 1)));
    games_.open_strips.store(hn::Add(games_.open_strips.load(), hn::VecFromMask(d, fills_strip)));
    // A line across the strips passes one of every `in_a_row`, so only those are asked.
    return {place, with_length(in_a_row_, [&](int length) HWY_ATTR __attribute__((always_inline)) {
              Bits lines = Lines::along(along, length);
              for (int strip = length - 1; strip < strips; strip += length) {
                lines =
                    hn::OrAnd(lines, marks[strip].load(),
                              Lines::template threats<3>(marks[strip].lane.data(), width, length));
              }
              return lines;
            })};
  }

  HWY_INLINE Move move_by_aims(int move, int side) {
    const int strips = strips_.count;
    Bits number = pick(move, pick_out(move, side));
    Bits in_strip = hn::Zero(d);         // The picks in the move's strip,
    Bits number_in_strip = hn::Zero(d);  // and its number among those.
    for (int strip = 0; strip < strips; ++strip) {
      // After its own strip, the number has wrapped round.
      const auto is_here = hn::Lt(number, counts_[strip].load());
      const Bits picks = hn::IfThenElseZero(is_here, picks_[strip].load());
      picks_[strip].store(picks);
      in_strip = hn::Or(in_strip, picks);
      number_in_strip = hn::IfThenElse(is_here, number, number_in_strip);
      number = hn::Sub(number, counts_[strip].load());
    }
    const Bits place = has_gravity ? in_strip : Lines::nth_bit(in_strip, number_in_strip);
    Row<Lane>* const marks = games_.marks(side);
    Bits lines = hn::Zero(d);
    for (int strip = 0; strip < strips; ++strip) {
      const Bits mark = has_gravity ? picks_[strip].load() : hn::And(picks_[strip].load(), place);
      marks[strip].store(hn::Or(marks[strip].load(), mark));
      lines = hn::OrAnd(lines, mark, games_.threats[side][strip].load());
    }
    Lines::find_threats(marks->lane.data(), width, strips, in_a_row_,
                        games_.threats[side].front().lane.data());
    return {place, lines};
  }

  // The places, legal or not, that meet the aim which heeds only the mover's lines, and those that
  // meet the one which heeds the opponent's. No rules have more than these two.
  HWY_INLINE std::array<const Row<Lane>*, 2> places_by_aim(int side) {
    const Row<Lane>* const own = games_.threats[side].data();
    const Row<Lane>* const other = games_.threats[side ^ 1].data();
    if (!avoids_lines_) return {own, other};
    for (int strip = 0, strips = strips_.count; strip < strips; ++strip) {
      quiet_[0][strip].store(hn::Not(own[strip].load()));
      quiet_[1][strip].store(hn::Not(hn::Or(own[strip].load(), other[strip].load())));
    }
    return {quiet_[0].data(), quiet_[1].data()};
  }

  // Fills `picks_` and `counts_`, and returns the sum of those.
  HWY_INLINE Bits pick_out(int move, int side) {
    const int strips = strips_.count;
    const Bits on_board = all((1 << places_) - 1);
    const std::array meets = places_by_aim(side);
    // For each aim: whether a legal move meets it, and the lanes whose movers follow it.
    std::array can_be_met{hn::Zero(d), hn::Zero(d)};
    std::array is_followed = can_be_met;
    for (int strip = 0; strip < strips; ++strip) {
      const Bits legal = legal_in(strip, on_board);
      picks_[strip].store(legal);
      for (const int aim : {0, 1})
        can_be_met[aim] = hn::OrAnd(can_be_met[aim], legal, meets[aim][strip].load());
    }
    Bits is_to_move = hn::Xor(games_.is_x_first.load(), all(-side));
    for (const Mark mover : {Mark::x, Mark::o}) {
      Bits undecided = is_to_move;
      is_to_move = hn::Not(is_to_move);
      if (const std::uint32_t care = rules_.player(mover).care; care < Player::full_care)
        undecided = hn::And(undecided, takes_care(move, care));
      for (const Aim& aim : aims_[side_of(mover)]) {
        const int its = aim.other_line ? 1 : 0;
        const auto is_beyond_reach = is_none(can_be_met[its]);
        is_followed[its] = hn::Or(is_followed[its], hn::IfThenZeroElse(is_beyond_reach, undecided));
        undecided = hn::IfThenElseZero(is_beyond_reach, undecided);
      }
    }
    const Bits takes_any = hn::Not(hn::Or(is_followed[0], is_followed[1]));
    Bits sum = hn::Zero(d);
    for (int strip = 0; strip < strips; ++strip) {
      const Bits wanted = hn::OrAnd(hn::OrAnd(takes_any, is_followed[0], meets[0][strip].load()),
                                    is_followed[1], meets[1][strip].load());
      const Bits picks = hn::And(picks_[strip].load(), wanted);
      const Bits count = has_gravity ? hn::Min(picks, all(1)) : hn::PopulationCount(picks);
      picks_[strip].store(picks);
      counts_[strip].store(count);
      sum = hn::Add(sum, count);
    }
    return sum;
  }

  // With gravity, adding 1 to a strip carries up to its lowest empty place.
  HWY_INLINE Bits legal_in(int strip, Bits on_board) {
    const Bits marked = hn::Or(games_.marks(0)[strip].load(), games_.marks(1)[strip].load());
    return has_gravity ? hn::And(hn::Add(marked, all(1)), on_board) : hn::AndNot(marked, on_board);
  }

  HWY_INLINE Bits pick(int move, Bits moves) {
    Row<Lane> row;
    row.store(hn::Max(moves, all(1)));
    bool may_reject = false;
    const Bits picks = Generators::pick(words_[move][0], row.load(), may_reject);
    if (HWY_LIKELY(!may_reject)) return picks;
    for (int lane = 0; lane < width; ++lane)
      row.lane[lane] = static_cast<Lane>(pick_singly(lane, move, 0, row.lane[lane]));
    return row.load();
  }

  HWY_INLINE Bits takes_care(int move, std::uint32_t care) {
    bool may_reject = false;
    const Bits does = Generators::says_yes(words_[move][1], static_cast<std::uint16_t>(care),
                                           Player::full_care, may_reject);
    if (HWY_LIKELY(!may_reject)) return does;
    Row<Lane> row;
    for (int lane = 0; lane < width; ++lane)
      row.lane[lane] =
          std::cmp_less(pick_singly(lane, move, 1, Player::full_care), care) ? Lane(-1) : 0;
    return row.load();
  }

  // From the first `word` of the stage's move, or the second.
  HWY_NOINLINE int pick_singly(int lane, int move, int word, std::uint32_t range) const {
    if ((busy_ >> lane & 1) == 0) return 0;
    const Task& task = *task_of_[lane];
    const std::uint64_t moves_before =
        (game_of_[lane] + 1) * task.start.empty_cells - games_.empty_cells.lane[lane];
    return Stream(task.seed).pick(Generators::word_in(words_[move][word], lane),
                                  MoveStream::words_per_move * moves_before + word, range);
  }

  HWY_INLINE void count(std::uint64_t lanes, const Row<Lane>& ends) {
    busy_ ^= lanes;
    for (; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      const Task& task = *task_of_[lane];
      task.count_game(game_of_[lane], task.start.empty_cells - games_.empty_cells.lane[lane],
                      (ends.lane[lane] & has_line) != 0);
      if (sizeof(Lane) == 1 || HWY_LIKELY(ends.lane[lane] != is_too_high)) continue;
      Task game = task;
      game.range = {game_of_[lane], game_of_[lane] + 1};
      play_otherwise_(game);
    }
  }

  // Gives those lanes the next games, as far as there are any.
  HWY_INLINE void refill(std::uint64_t free) {
    while (free != 0 && (next_.games.size() > 0 || begin_task())) {
      const std::uint64_t taken = hand_out_games(free);
      copy_start(taken);
      busy_ |= taken;
      free ^= taken;
    }
  }

  // Of the task in hand. Returns the lanes that have got one.
  HWY_INLINE std::uint64_t hand_out_games(std::uint64_t free) {
    Next next = next_;  // A copy stays in registers.
    std::uint64_t left = free;
    for (; left != 0 && next.games.size() > 0; left &= left - 1) {
      const int lane = std::countr_zero(left);
      task_of_[lane] = next.task;
      game_of_[lane] = next.games.first++;
      generators_.set(lane, next.state, next.increment);
      next.state = next.to_next_game(next.state);
    }
    next_ = next;
    return free ^ left;
  }

  HWY_INLINE void copy_start(std::uint64_t lanes) {
    const auto mask = hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(&lanes));
    const auto copy = [&](Lane value, Row<Lane>& row) HWY_ATTR {
      row.store(hn::IfThenElse(mask, hn::Set(d, value), row.load()));
    };
    for (int strip = 0, strips = strips_.count; strip < strips; ++strip) {
      for (const int side : {0, 1}) {
        copy(start_.marks(side)[strip], games_.marks(side)[strip]);
        if (has_aims) copy(start_.threats[side][strip], games_.threats[side][strip]);
      }
    }
    copy(start_.empty_cells, games_.empty_cells);
    if constexpr (has_aims) {
      copy(start_.is_x_first, games_.is_x_first);
    } else {
      copy(start_.open_strips, games_.open_strips);
    }
  }

  // Moves on to the next task that fits the lanes. False if there is none.
  HWY_INLINE bool begin_task() {
    for (; !waiting_.empty(); waiting_ = waiting_.subspan(1)) {
      const Task& task = waiting_.front();
      if (!lay_out(task.start)) {
        play_otherwise_(task);
        continue;
      }
      const Stream stream(task.seed);
      const std::uint64_t words = MoveStream::words_per_move * task.start.empty_cells;
      next_ = {&task, task.range, stream.state_at(task.range.first * words),
               task.range.size() > 1 ? stream.leap(words) : Leap(),
               generators_.increment_of(stream)};
      waiting_ = waiting_.subspan(1);
      return true;
    }
    return false;
  }

  // Sets `start_`. False if it is too high.
  HWY_INLINE bool lay_out(Start start) {
    constexpr hn::Rebind<std::uint8_t, hn::ScalableTag<Lane>> d8;
    const auto* const cells = reinterpret_cast<const std::uint8_t*>(start.marks);
    const int strips = strips_.count;
    const std::array of_mark{start_.marks(start.mover == Mark::x ? 0 : 1),
                             start_.marks(start.mover == Mark::x ? 1 : 0)};
    std::size_t full_strips = 0;
    if constexpr (has_gravity) {  // Horner's rule, from the top row down, for many columns at once.
      for (int first = 0; first < strips; first += width) {
        Bits marked = hn::Zero(d);
        Bits xs = hn::Zero(d);
        for (int row = strips_.length - places_; row < strips_.length; ++row) {
          const Bits marks = widen(hn::LoadU(d8, cells + row * strips + first));
          marked = hn::Add(hn::Add(marked, marked), hn::Min(marks, all(1)));
          xs = hn::OrAnd(hn::Add(xs, xs), marks, all(1));
        }
        const auto on_board = hn::FirstN(d, std::min(strips - first, width));
        hn::StoreU(hn::IfThenElseZero(on_board, xs), d, of_mark[0] + first);
        hn::StoreU(hn::IfThenElseZero(on_board, hn::Xor(marked, xs)), d, of_mark[1] + first);
        full_strips += hn::CountTrue(d, hn::And(on_board, hn::Eq(marked, all((1 << places_) - 1))));
      }
    } else {
      constexpr hn::CappedTag<std::uint8_t, Strips::most_places> row;
      for (int strip = 0; strip < strips; ++strip) {
        for (const std::uint8_t mark : {1, 2}) {
          const std::uint64_t bits =
              bits_of(row, hn::Eq(hn::LoadU(row, cells + strip * places_), hn::Set(row, mark)));
          of_mark[mark - 1][strip] = static_cast<Lane>(bits & ((1 << places_) - 1));
        }
      }
    }
    for (int side = 0; has_aims && side < 2; ++side) {
      Lines::find_threats(start_.marks(side), 1, (strips + width - 1) / width, in_a_row_,
                          start_.threats[side].data());
    }
    start_.empty_cells = static_cast<Lane>(start.empty_cells);
    start_.open_strips = static_cast<Lane>(strips - full_strips);
    start_.is_x_first = start.mover == Mark::x ? Lane(-1) : 0;
    return !is_tall() || full_strips == 0;
  }

  template <class Bytes>
  static HWY_INLINE Bits widen(Bytes bytes) {
    if constexpr (sizeof(Lane) == 1) {
      return bytes;
    } else {
      return hn::PromoteTo(d, bytes);
    }
  }

  // The task whose games are being handed out.
  struct Next {
    const Task* task;
    Range games;
    std::uint64_t state;
    Leap to_next_game;
    std::uint64_t increment;
  };

  const Rules& rules_;
  const Strips strips_;
  const Schedule& schedule_;
  const std::function<void(const Task&)>& play_otherwise_;
  const int in_a_row_ = rules_.shape.in_a_row();
  const std::array<std::span<const Aim>, 2> aims_{rules_.aims_of(Mark::x), rules_.aims_of(Mark::o)};
  const bool avoids_lines_ = rules_.avoid_lines();
  const int places_ = std::min(strips_.length, Strips::most_places);
  const bool is_careless_ =
      std::min(rules_.x_player.care, rules_.o_player.care) < Player::full_care;

  std::span<const Task> waiting_;
  Next next_{};
  State<Lane, width> start_{};
  std::uint64_t busy_ = 0;  // A bit for each lane that has a game.
  std::array<const Task*, width> task_of_;
  std::array<std::uint64_t, width> game_of_;

  Generators generators_{is_careless_ ? 1 : MoveStream::words_per_move};
  std::array<std::array<typename Generators::LaneWords, MoveStream::words_per_move>, stage_moves>
      words_;
  State<Row<Lane>> games_;
  std::array<Stack, 2> quiet_;
  Stack picks_;
  Stack counts_;
};

class LaneBitboardKernel final : public Kernel {
 public:
  static bool knows(const KernelContext& context) {
    const Rules& rules = context.rules;
    const Shape& shape = rules.shape;
    const bool fits = (shape.has_gravity() || shape.size().width <= Strips::most_places) &&
                      shape.in_a_row() <= Strips::most_places;
    return shape.is_flat_grid() && fits && !rules.need_search() && !rules.are_plain();
  }

  explicit LaneBitboardKernel(const KernelContext& context)
      : Kernel(context, "lane_bitboards", Detail::endings) {
    if (strips_.length <= Strips::most_places) return;
    add_scalar_bitboard_kernel(context, for_high_games_);
    add_scalar_window_kernel(context, for_high_games_);
  }

  [[nodiscard]] std::optional<Cost> cost(const Workload& load) const override {
    // Nearly all games must keep to the places that a lane has.
    if (strips_.length > Strips::most_places && context_.mean_length >= 8 * strips_.count)
      return std::nullopt;
    const std::uint64_t width = vector_bytes / (strips_.fit_bytes() ? 1 : 2);
    const double moves = context_.moves(load.start) + 2;  // A lane waits for its stage to end.
    return Cost{.game_ns = step_ns_ * moves / static_cast<double>(width),
                .task_ns = 10 + 2.0 * strips_.count,
                .call_ns = 100 + step_ns_ * moves,  // While the last games end, most lanes idle.
                .fewest_games = 32 * width};
  }

  void play(std::span<const Task> tasks, const OnProgress& on_progress) const override {
    const auto otherwise = [&](const Task& task) {
      for_high_games_[0]->play({&task, 1}, on_progress);
    };
    if (strips_.fit_bytes()) return play_in<std::uint8_t>(tasks, otherwise);
    play_in<std::uint16_t>(tasks, otherwise);
  }

  [[nodiscard]] std::size_t bytes() const override {
    return for_high_games_.empty() ? 0 : for_high_games_.front()->bytes();
  }

 private:
  template <class Lane>
  void play_in(std::span<const Task> tasks,
               const std::function<void(const Task&)>& otherwise) const {
    const Rules& rules = context_.rules;
    if (!strips_.has_gravity) {
      Games<Lane, false, true>(rules, strips_, schedule_, otherwise).play(tasks);
    } else if (rules.have_aims()) {
      Games<Lane, true, true>(rules, strips_, schedule_, otherwise).play(tasks);
    } else {
      Games<Lane, true, false>(rules, strips_, schedule_, otherwise).play(tasks);
    }
  }

  Strips strips_{context_.rules.shape};
  Schedule schedule_{context_.empty};
  // One move in all lanes.
  double step_ns_ = context_.rules.have_aims()
                        ? 45 + 1.8 * strips_.count * context_.rules.shape.in_a_row()
                        : 18 + 2.0 * strips_.count;
  Kernels for_high_games_;
};

}  // namespace ttt::HWY_NAMESPACE::lane_bitboards
HWY_AFTER_NAMESPACE();
#endif

#endif
