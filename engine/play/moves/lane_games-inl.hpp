// Plays games with players or gravity. One game is in each lane of 8, 16 or 32 bits, with a vector
// for each strip (strips.hpp). The lanes move in step. After each stage of a few moves, those whose
// games are over take the next games, of whichever task comes next.
//
//   side     With XO, side 0 moves first from a lane's start, and all lanes take turns in step.
//            Otherwise side 0 is the mover, and a lane's sides are exchanged when that changes.
//   marks    for each side and strip, a bit for each place
//   threats  likewise, the places on which a side's next mark would make a line, legal or not
//   picks    for each strip, the legal moves that the mover's policy picks out; `counts` how many

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <limits>
#include <span>
#include <utility>

#include "play/moves/window_patterns.hpp"
#include "play/task.hpp"

#if defined(TTT_LANE_GAMES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TTT_LANE_GAMES_INL
#undef TTT_LANE_GAMES_INL
#else
#define TTT_LANE_GAMES_INL
#endif

#include "play/moves/lane_lines-inl.hpp"
#include "play/moves/lane_schedule-inl.hpp"
#include "play/simd/lane_generators-inl.hpp"

#if TTT_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE::lane_bitboards {
using namespace lanes;

inline constexpr int longest_line = 16;          // On a flat grid.
inline constexpr int margin = longest_line - 1;  // Of empty strips, at both edges.

/// What is prepared for some rules.
struct Plan {
  const Rules& rules;
  Strips strips;
  Schedule schedule;
  const WindowPatterns* windows;  ///< Null on a flat grid, whose lines need no table.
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
  /// It calls `otherwise` with the games that outgrow a lane.
  Games(const Plan& plan, const std::function<void(const Task&)>& otherwise)
      : rules_(plan.rules),
        strips_(plan.strips),
        schedule_(plan.schedule),
        windows_(plan.windows),
        play_otherwise_(otherwise) {
    const int edge = windows_ == nullptr ? in_a_row_ - 1 : 0;
    for (const int side : {0, 1}) {
      std::fill_n(games_.marks(side) - edge, strips_.count + 2 * edge, Row<Lane>{});
      if (has_aims) std::fill_n(games_.threats[side].begin(), strips_.count, Row<Lane>{});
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
  static constexpr int lane_bits = std::numeric_limits<Lane>::digits;
  enum End : std::uint8_t { is_drawn, has_line, is_too_high };

  static HWY_INLINE Bits all(std::int64_t value) { return hn::Set(d, static_cast<Lane>(value)); }
  static constexpr Lane all_if(bool holds) { return static_cast<Lane>(holds ? -1 : 0); }
  static HWY_INLINE auto is_none(Bits bits) { return hn::Eq(bits, hn::Zero(d)); }
  [[nodiscard]] bool is_tall() const {
    return has_gravity && sizeof(Lane) > 1 && strips_.length > places_;
  }

  // Returns the lanes whose games are over. Such a game plays on uncounted, even with no move.
  HWY_INLINE std::uint64_t play_stage(Row<Lane>& ends) {
    Bits is_open = all(-1);
    Bits end = all(is_drawn);
    const Bits changes = schedule_.at(d, games_.empty_cells.load());
#pragma GCC unroll 1  // More copies would only take longer to compile.
    for (int move = 0; move < stage_moves; ++move) {
      // Making words keeps the CPU busy while the last move's long chain of steps ends.
      words_[0] = generators_.next();
      if (has_aims && is_careless_) words_[1] = generators_.next();
      const int side = alternate_ ? move % 2 : 0;
      const auto [place, lines] = has_aims ? move_by_aims(side) : drop_at_random(side);
      if (!alternate_) [[unlikely]]
        exchange_sides(hn::VecFromMask(d, hn::TestBit(changes, all(1 << move))));
      const Bits empty_cells = hn::Add(games_.empty_cells.load(), is_open);
      games_.empty_cells.store(empty_cells);
      Bits now = hn::Min(lines, all(has_line));
      if (is_tall())
        now = hn::IfThenElse(is_none(now),
                             hn::And(Lines::down(place, lane_bits - 2), all(is_too_high)), now);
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
  HWY_INLINE Move drop_at_random(int side) {
    Row<Lane>* const marks = games_.marks(side);
    const int strips = strips_.count;
    const Bits on_board = all(on_board_);
    Bits number = pick(games_.open_strips.load());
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
    const auto fills_strip = hn::Eq(place, all(on_board_ / 2 + 1));
    games_.open_strips.store(hn::Add(games_.open_strips.load(), hn::VecFromMask(d, fills_strip)));
    if (windows_ != nullptr) [[unlikely]]
      return {place, Lines::find_lines(*windows_, marks)};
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

  HWY_INLINE Move move_by_aims(int side) {
    const int strips = strips_.count;
    Bits number = pick(pick_out(side));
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
    const std::span threats = std::span(games_.threats[side]).first(strips);
    if (windows_ != nullptr) {
      Lines::find_threats(*windows_, marks, threats);
    } else {
      Lines::find_threats(marks->lane.data(), width, strips, in_a_row_,
                          threats.front().lane.data());
    }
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
  HWY_INLINE Bits pick_out(int side) {
    const int strips = strips_.count;
    const Bits on_board = all(on_board_);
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
      if (const Player& player = rules_.player(mover); player.is_careless())
        undecided = hn::And(undecided, takes_care(player.care));
      for (const Aim& aim : aims_[side_of(mover)]) {
        // Each index is a constant, so that the arrays stay in registers.
        aim.other_line ? try_aim(can_be_met[1], undecided, is_followed[1])
                       : try_aim(can_be_met[0], undecided, is_followed[0]);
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

  // The undecided lanes follow an aim if they can.
  static HWY_INLINE void try_aim(Bits can_be_met, Bits& undecided, Bits& is_followed) {
    const auto is_beyond_reach = is_none(can_be_met);
    is_followed = hn::Or(is_followed, hn::IfThenZeroElse(is_beyond_reach, undecided));
    undecided = hn::IfThenElseZero(is_beyond_reach, undecided);
  }

  // With gravity, adding 1 to a strip carries up to its lowest empty place.
  HWY_INLINE Bits legal_in(int strip, Bits on_board) {
    const Bits marked = hn::Or(games_.marks(0)[strip].load(), games_.marks(1)[strip].load());
    return has_gravity ? hn::And(hn::Add(marked, all(1)), on_board) : hn::AndNot(marked, on_board);
  }

  HWY_INLINE Bits pick(Bits moves) {
    Row<Lane> row;
    row.store(hn::Max(moves, all(1)));
    bool may_reject = false;
    const Bits picks = Generators::pick(words_[0], row.load(), may_reject);
    if (HWY_LIKELY(!may_reject)) return picks;
    for (int lane = 0; lane < width; ++lane)
      row.lane[lane] = static_cast<Lane>(pick_singly(lane, 0, row.lane[lane]));
    return row.load();
  }

  HWY_INLINE Bits takes_care(std::uint32_t care) {
    bool may_reject = false;
    const Bits does = Generators::says_yes(words_[1], static_cast<std::uint16_t>(care),
                                           Player::full_care, may_reject);
    if (HWY_LIKELY(!may_reject)) return does;
    Row<Lane> row;
    for (int lane = 0; lane < width; ++lane)
      row.lane[lane] = all_if(std::cmp_less(pick_singly(lane, 1, Player::full_care), care));
    return row.load();
  }

  // From the first `word` of the move, or the second.
  HWY_NOINLINE int pick_singly(int lane, int word, std::uint32_t range) const {
    if ((busy_ >> lane & 1) == 0) return 0;
    const Task& task = *task_of_[lane];
    const std::uint64_t moves_before =
        (game_of_[lane] + 1) * task.start.empty_cells - games_.empty_cells.lane[lane];
    return Stream(task.seed).pick(Generators::word_in(words_[word], lane),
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
    const auto* const cells = reinterpret_cast<const std::uint8_t*>(start.marks);
    const bool is_x_first = start.mover == Mark::x;
    Lane* const xs = start_.marks(is_x_first ? 0 : 1);
    Lane* const os = start_.marks(is_x_first ? 1 : 0);
    std::size_t full_strips = 0;
    if constexpr (has_gravity) {
      full_strips = read_columns(cells, xs, os);
    } else {
      read_rows(cells, Mark::x, xs);
      read_rows(cells, Mark::o, os);
    }
    if constexpr (has_aims) {
      for (const int side : {0, 1}) find_start_threats(side);
    }
    start_.empty_cells = static_cast<Lane>(start.empty_cells);
    start_.open_strips = static_cast<Lane>(strips_.count - full_strips);
    start_.is_x_first = all_if(is_x_first);
    return !is_tall() || full_strips == 0;
  }

  // By Horner's rule, from the top row down, for many columns at once. Returns how many are full.
  HWY_INLINE std::size_t read_columns(const std::uint8_t* cells, Lane* xs, Lane* os) const {
    constexpr hn::Rebind<std::uint8_t, hn::ScalableTag<Lane>> d8;
    const int across = strips_.width;
    std::size_t full_strips = 0;
    for (int leftmost = 0; leftmost < strips_.count; leftmost += across) {  // Of each layer.
      const std::uint8_t* const layer =
          cells + static_cast<std::ptrdiff_t>(leftmost) * strips_.length;
      for (int first = 0; first < across; first += width) {
        Bits marked = hn::Zero(d);
        Bits by_x = hn::Zero(d);
        for (int row = strips_.length - places_; row < strips_.length; ++row) {
          const Bits marks = widen(hn::LoadU(d8, layer + row * across + first));
          marked = hn::Add(hn::Add(marked, marked), hn::Min(marks, all(1)));
          by_x = hn::OrAnd(hn::Add(by_x, by_x), marks, all(1));
        }
        const auto in_layer = hn::FirstN(d, std::min(across - first, width));
        hn::StoreU(hn::IfThenElseZero(in_layer, by_x), d, xs + leftmost + first);
        hn::StoreU(hn::IfThenElseZero(in_layer, hn::Xor(marked, by_x)), d, os + leftmost + first);
        full_strips += hn::CountTrue(d, hn::And(in_layer, hn::Eq(marked, all(on_board_))));
      }
    }
    return full_strips;
  }

  HWY_INLINE void read_rows(const std::uint8_t* cells, Mark mark, Lane* strips) const {
    constexpr int at_once = 16;
    constexpr hn::CappedTag<std::uint8_t, at_once> some;
    const auto wanted = hn::Set(some, static_cast<std::uint8_t>(mark));
    for (int strip = 0, count = strips_.count; strip < count; ++strip, cells += places_) {
      std::uint64_t bits = 0;
      for (int first = 0; first < lane_bits; first += at_once) {
        bits |= bits_of(some, hn::Eq(hn::LoadU(some, cells + first), wanted)) << first;
      }
      strips[strip] = static_cast<Lane>(bits & on_board_);
    }
  }

  // A flat grid's strips can lie side by side in a vector. Otherwise every lane gets a copy.
  HWY_INLINE void find_start_threats(int side) {
    const int strips = strips_.count;
    if (windows_ == nullptr) {
      return Lines::find_threats(start_.marks(side), 1, (strips + width - 1) / width, in_a_row_,
                                 start_.threats[side].data());
    }
    auto& [copies, found] = quiet_;  // Between stages they are free.
    for (int strip = 0; strip < strips; ++strip)
      copies[strip].store(all(start_.marks(side)[strip]));
    Lines::find_threats(*windows_, copies.data(), std::span(found).first(strips));
    for (int strip = 0; strip < strips; ++strip) start_.threats[side][strip] = found[strip].lane[0];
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
  const WindowPatterns* const windows_;
  const std::function<void(const Task&)>& play_otherwise_;
  const int in_a_row_ = rules_.shape.in_a_row();
  const std::array<std::span<const Aim>, 2> aims_{rules_.aims_of(Mark::x), rules_.aims_of(Mark::o)};
  const bool alternate_ = rules_.turns.alternate();
  const bool avoids_lines_ = rules_.avoid_lines();
  const int places_ = std::min(strips_.length, lane_bits);
  const std::int64_t on_board_ = (std::int64_t{1} << places_) - 1;  // A bit for each place.
  const bool is_careless_ = rules_.have_careless_player();

  std::span<const Task> waiting_;
  Next next_{};
  State<Lane, width> start_{};
  std::uint64_t busy_ = 0;  // A bit for each lane that has a game.
  std::array<const Task*, width> task_of_;
  std::array<std::uint64_t, width> game_of_;

  Generators generators_{is_careless_ ? 1 : MoveStream::words_per_move};
  std::array<typename Generators::LaneWords, MoveStream::words_per_move> words_;
  State<Row<Lane>> games_;
  std::array<Stack, 2> quiet_;
  Stack picks_;
  Stack counts_;
};

}  // namespace ttt::HWY_NAMESPACE::lane_bitboards
HWY_AFTER_NAMESPACE();
#endif

#endif
