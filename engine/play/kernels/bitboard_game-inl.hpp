// The bitboard kernel: players and gravity, with one game in each 64-bit lane. A block of games is
// played until its last one ends. Those that are over play on, uncounted, so all fill their boards
// at the same move. bitboard_plan.hpp has the layout.

#include "game/tally.hpp"
#include "play/kernels/bitboard_plan.hpp"

HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE::bitboards {
namespace hn = hwy::HWY_NAMESPACE;
using lanes::d32;
using lanes::d64;
using lanes::Row;
using lanes::Words;

inline constexpr hn::ScalableTag<std::uint8_t> d8;
using Bits = hn::Vec<decltype(d64)>;
using Bytes = hn::Vec<decltype(d8)>;

/// A block is two vectors, since the generator makes words for two at once. They hold its even and
/// its odd games.
using Pair = std::array<Bits, 2>;
inline constexpr std::size_t block_games = Row<std::uint32_t>::size;
inline constexpr std::uint64_t each_byte = 0x0101010101010101;

HWY_INLINE Bytes bytes_of(Bits bits) { return hn::BitCast(d8, bits); }
HWY_INLINE auto is_none(Bits bits) { return hn::Eq(bits, hn::Zero(d64)); }

/// Not zero if the marks hold a line. Runs double in length with each shift.
HWY_INLINE Bits lines_in(Bits marks, const BitboardPlan& plan) {
  std::array<Bits, 4> runs{marks, marks, marks, marks};
  for (const int length : plan.doublings) {
    for (std::size_t i = 0; i < runs.size(); ++i) {
      runs[i] = hn::And(runs[i], hn::ShiftRightSame(runs[i], length * BitboardPlan::steps[i]));
    }
  }
  return hn::Or(hn::Or(runs[0], runs[1]), hn::Or(runs[2], runs[3]));
}

/// The cells of all windows that lack one mark at most. The empty ones among them would make a
/// line.
HWY_INLINE Bits threats_of(Bits marks, const BitboardPlan& plan) {
  // By direction, the starts of windows so far that lack no mark, and that lack one at most.
  std::array<Bits, 4> full{marks, marks, marks, marks};
  std::array<Bits, 4> near;
  near.fill(hn::Set(d64, ~std::uint64_t{0}));
  const auto lengthen = [&]<std::size_t... i>(std::index_sequence<i...>) HWY_ATTR {
    ((near[i] = hn::OrAnd(hn::ShiftRight<BitboardPlan::steps[i]>(full[i]), marks,
                          hn::ShiftRight<BitboardPlan::steps[i]>(near[i])),
      full[i] = hn::And(marks, hn::ShiftRight<BitboardPlan::steps[i]>(full[i]))),
     ...);
  };
  for (int length = 1; length < plan.in_a_row; ++length) lengthen(std::make_index_sequence<4>());

  for (std::size_t i = 0; i < near.size(); ++i)
    near[i] = hn::And(near[i], hn::Set(d64, plan.window_starts[i]));
  for (const int length : plan.doublings) {
    for (std::size_t i = 0; i < near.size(); ++i) {
      near[i] = hn::Or(near[i], hn::ShiftLeftSame(near[i], length * BitboardPlan::steps[i]));
    }
  }
  return hn::Or(hn::Or(near[0], near[1]), hn::Or(near[2], near[3]));
}

/// The moves among which a player picks, counted byte by byte.
template <bool has_gravity>
class Moves {
 public:
  HWY_INLINE explicit Moves(Bits moves) : moves_(moves) {
    in_byte_ = has_gravity ? hn::Min(bytes_of(moves), hn::Set(d8, 1))
                           : hn::PopulationCount(bytes_of(moves));
    up_to_byte_ = hn::BitCast(d64, in_byte_);
    up_to_byte_ = hn::Add(up_to_byte_, hn::ShiftLeft<8>(up_to_byte_));
    up_to_byte_ = hn::Add(up_to_byte_, hn::ShiftLeft<16>(up_to_byte_));
    up_to_byte_ = hn::Add(up_to_byte_, hn::ShiftLeft<32>(up_to_byte_));
  }

  [[nodiscard]] HWY_INLINE Bits count() const { return hn::ShiftRight<56>(up_to_byte_); }

  /// The move whose number, from 0, is in the high half of each lane of `scaled`.
  [[nodiscard]] HWY_INLINE Bits pick(Bits scaled, int cells_per_byte) const {
    HWY_ALIGN static constexpr std::array<std::uint8_t, 16> spread{4,  4,  4,  4,  4,  4,  4,  4,
                                                                   12, 12, 12, 12, 12, 12, 12, 12};
    const Bytes number = hn::TableLookupBytes(bytes_of(scaled), hn::LoadDup128(d8, spread.data()));
    // The moves to pass over in each byte. In all bytes but one, that is too many or negative.
    Bytes to_pass = hn::Sub(number, hn::Sub(bytes_of(up_to_byte_), in_byte_));
    Bytes rest = bytes_of(moves_);
    const auto is_here = [&]() HWY_ATTR { return hn::Eq(to_pass, hn::Zero(d8)); };
    if constexpr (has_gravity) return hn::BitCast(d64, hn::IfThenElseZero(is_here(), rest));

    Bytes move = hn::Zero(d8);
    for (int i = 0; i < cells_per_byte; ++i, to_pass = hn::Sub(to_pass, hn::Set(d8, 1))) {
      const Bytes without_lowest = hn::And(rest, hn::Sub(rest, hn::Set(d8, 1)));
      move = hn::IfThenElse(is_here(), hn::Xor(rest, without_lowest), move);
      rest = without_lowest;
    }
    return hn::BitCast(d64, move);
  }

 private:
  Bits moves_;
  Bytes in_byte_;
  Bits up_to_byte_;  // Each byte has the sum of `in_byte_` up to and including its own.
};

template <bool has_gravity, bool has_aims>
class Blocks {
 public:
  Blocks(const BitboardPlan& plan, const Stream& stream)
      : plan_(plan),
        stream_(stream),
        to_next_word_(stream.leap(1)),
        to_next_move_(stream.leap(Choices::words_per_move)),
        wins_(plan.moves + 1) {}

  Tally play(Range range) {
    const Choices choices(stream_, plan_.moves);
    lanes::Spread<std::uint64_t, std::uint32_t> first;
    Choices::Move words = choices.first_move_of(range.first);
    for (std::size_t game = 0; game < block_games; ++game, words = choices.in_next_game(words))
      first.of(game) = words.state;

    const Leap to_next_block = stream_.leap(words_per_game() * block_games);
    Pair states{first.rows[0].load(), first.rows[1].load()};
    for (std::uint64_t game = range.first; game < range.end; game += block_games) {
      play_block(states, game * words_per_game(),
                 std::min<std::uint64_t>(block_games, range.end - game));
      states = leapt(states, to_next_block);
    }
    Tally tally = make_tally(wins_, 0);
    tally.add_draws(range.size() - tally.games());
    return tally;
  }

 private:
  // One vector of games, as the mover sees them.
  struct Boards {
    Bits own, other;
    Bits own_threats, other_threats;  // Kept up only if a player has aims.
  };

  [[nodiscard]] std::uint64_t words_per_game() const {
    return Choices::words_per_move * plan_.moves;
  }

  static HWY_INLINE Pair leapt(const Pair& states, Leap leap) {
    return {lanes::take_leap(states[0], leap), lanes::take_leap(states[1], leap)};
  }

  // `states` and `index` are those of the first words of the block's games, and of its first game.
  HWY_INLINE void play_block(Pair states, std::uint64_t index, std::size_t games) {
    const Bits own = hn::Set(d64, plan_.marked[0]);
    const Bits other = hn::Set(d64, plan_.marked[1]);
    const Boards start{own, other, has_aims ? threats_of(own, plan_) : own,
                       has_aims ? threats_of(other, plan_) : other};
    std::array<Boards, 2> boards{start, start};
    auto is_open = hn::FirstN(d32, games);
    std::size_t open = games;
    for (int move = 0; move < plan_.moves && open > 0; ++move) {
      const Pair cells =
          choose(boards, plan_.players[move % 2], states, index + Choices::words_per_move * move);
      states = leapt(states, to_next_move_);
      const auto goes_on = [&](std::size_t i) HWY_ATTR {
        return hn::VecFromMask(d64, is_none(mark(boards[i], cells[i], move)));
      };
      is_open = hn::And(is_open, hn::MaskFromVec(lanes::interleave(d32, goes_on(0), goes_on(1))));
      const std::size_t before = std::exchange(open, hn::CountTrue(d32, is_open));
      wins_[move + 1] += before - open;
    }
  }

  HWY_INLINE Pair choose(const std::array<Boards, 2>& boards, const Player& player,
                         const Pair& states, std::uint64_t index) const {
    const Pair legal{legal_moves(boards[0]), legal_moves(boards[1])};
    Pair picks = legal;
    if (has_aims && !player.rule->aims.empty()) {
      for (std::size_t i = 0; i < 2; ++i) picks[i] = picked_out(boards[i], legal[i], *player.rule);
    }
    if (has_aims && player.care < Player::full_care) {
      const Bits range = hn::Set(d64, Player::full_care);
      const Pair scaled = scale(leapt(states, to_next_word_), {range, range}, index + 1);
      for (std::size_t i = 0; i < 2; ++i) {
        picks[i] = hn::IfThenElse(hn::Lt(scaled[i], hn::Set(d64, std::uint64_t{player.care} << 32)),
                                  picks[i], legal[i]);
      }
    }
    const Moves<has_gravity> even(picks[0]);
    const Moves<has_gravity> odd(picks[1]);
    const Pair scaled = scale(states, {even.count(), odd.count()}, index);
    return {even.pick(scaled[0], plan_.cells_per_byte), odd.pick(scaled[1], plan_.cells_per_byte)};
  }

  // With gravity, adding 1 to a column carries up to its lowest empty cell.
  [[nodiscard]] HWY_INLINE Bits legal_moves(const Boards& boards) const {
    const Bits marked = hn::Or(boards.own, boards.other);
    return hn::And(has_gravity ? hn::Add(marked, hn::Set(d64, each_byte)) : hn::Not(marked),
                   hn::Set(d64, plan_.cells));
  }

  // The last aim first, so that earlier ones overrule it. Each is to win or to block.
  static HWY_INLINE Bits picked_out(const Boards& boards, Bits legal, const Rule& rule) {
    Bits picks = legal;
    for (auto aim = rule.aims.rbegin(); aim != rule.aims.rend(); ++aim) {
      const Bits meeting =
          hn::And(legal, *aim == Aim::win ? boards.own_threats : boards.other_threats);
      picks = hn::IfThenElse(is_none(meeting), picks, meeting);
    }
    return picks;
  }

  // Makes the move, and hands the boards to the other side. Not zero where it wins.
  HWY_INLINE Bits mark(Boards& boards, Bits cell, int move) const {
    const Bits own = hn::Or(boards.own, cell);
    boards.own = std::exchange(boards.other, own);
    if constexpr (has_aims) {
      const Bits wins = hn::And(boards.own_threats, cell);
      const bool may_threaten = move + 2 >= plan_.first_move_to_win;
      boards.own_threats = std::exchange(boards.other_threats,
                                         may_threaten ? threats_of(own, plan_) : hn::Zero(d64));
      return wins;
    }
    return move >= plan_.first_move_to_win ? lines_in(own, plan_) : hn::Zero(d64);
  }

  // Each game's word times its range, so that the high half is its pick.
  [[nodiscard]] HWY_INLINE Pair scale(const Pair& states, const Pair& ranges,
                                      std::uint64_t index) const {
    const Words words = lanes::words_of(states[0], states[1]);
    const Words odd_words = hn::BitCast(d32, hn::ShiftRight<32>(hn::BitCast(d64, words)));
    Pair scaled{hn::MulEven(words, hn::BitCast(d32, ranges[0])),
                hn::MulEven(odd_words, hn::BitCast(d32, ranges[1]))};
    // A word can be rejected only if the low half is below the range, which is below 2^14.
    const Words lows = lanes::interleave(d32, scaled[0], hn::ShiftLeft<32>(scaled[1]));
    if (HWY_LIKELY(hn::AllFalse(d32, hn::Eq(hn::ShiftRight<14>(lows), hn::Zero(d32)))))
      return scaled;

    Row<std::uint32_t> word;
    lanes::Spread<std::uint64_t, std::uint32_t> picks;
    word.store(words);
    for (std::size_t i = 0; i < 2; ++i) picks.rows[i].store(ranges[i]);
    pick_singly(word, picks, index);
    return {picks.rows[0].load(), picks.rows[1].load()};
  }

  // Replaces each game's range with its pick, as a high half.
  HWY_NOINLINE void pick_singly(const Row<std::uint32_t>& words,
                                lanes::Spread<std::uint64_t, std::uint32_t>& picks,
                                std::uint64_t index) const {
    for (std::size_t game = 0; game < block_games; ++game, index += words_per_game()) {
      const std::uint64_t pick =
          stream_.pick(words.lane[game], index, static_cast<std::uint32_t>(picks.of(game)));
      picks.of(game) = pick << 32;
    }
  }

  const BitboardPlan& plan_;
  Stream stream_;
  Leap to_next_word_;
  Leap to_next_move_;
  std::vector<std::uint64_t> wins_;  // By move, from 1.
};

inline Tally play(const BitboardPlan& plan, const Stream& stream, Range range) {
  if (!plan.has_gravity) return Blocks<false, true>(plan, stream).play(range);
  if (plan.players == std::array<Player, 2>()) return Blocks<true, false>(plan, stream).play(range);
  return Blocks<true, true>(plan, stream).play(range);
}

}  // namespace ttt::HWY_NAMESPACE::bitboards
HWY_AFTER_NAMESPACE();
