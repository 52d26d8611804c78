// The bitboard kernel: players and gravity, with one game in each 64-bit lane. bitboard_plan.hpp
// has the layout. A crowd of games advances a few moves at a time, and after each such stage the
// open ones close ranks, so few lanes idle. Within a stage, a game that is over plays on uncounted.
//
//   own, other  the marks of the side to move, and of the other; they change places at each move
//   threats     the bits on which a side's next mark would make a line, legal or not
//   picks       the legal moves that the mover's policy picks out
//   scaled      a word times the number of picks: its high half is the number of the one to play

#include "game/tally.hpp"
#include "play/moves/bitboard_plan.hpp"
#include "play/shuffle/digits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE::bitboards {
using namespace lanes;
using lanes::d64;

inline constexpr hn::ScalableTag<std::uint8_t> d8;
using Bits = hn::Vec<decltype(d64)>;
using Bytes = hn::Vec<decltype(d8)>;

inline constexpr std::size_t width = Row<std::uint64_t>::size;
inline constexpr std::uint64_t each_byte = 0x0101010101010101;

HWY_INLINE Bytes bytes_of(Bits bits) { return hn::BitCast(d8, bits); }
HWY_INLINE auto is_none(Bits bits) { return hn::Eq(bits, hn::Zero(d64)); }

/// Not zero if the marks hold a line. `runs` has the first cells of runs, which double in length.
HWY_INLINE Bits lines_in(Bits marks, int in_a_row) {
  std::array<Bits, 4> runs{marks, marks, marks, marks};
  for (int length = 1; length < in_a_row; length *= 2) {
    const int more = std::min(length, in_a_row - length);
    for (std::size_t i = 0; i < runs.size(); ++i) {
      runs[i] = hn::And(runs[i], hn::ShiftRightSame(runs[i], more * BitboardPlan::steps[i]));
    }
  }
  return hn::Or(hn::Or(runs[0], runs[1]), hn::Or(runs[2], runs[3]));
}

/// The bits on which one more mark would make a line: those with i marks just before them and the
/// rest just after, for some i. Horner's rule shares the work between the values of i.
HWY_INLINE Bits threats_of(Bits marks, int in_a_row) {
  Bits all = hn::Zero(d64);
  for (const int step : BitboardPlan::steps) {
    Bits run_before = hn::Not(hn::Zero(d64));
    Bits threats = run_before;
    for (int i = 1; i < in_a_row; ++i) {
      run_before = hn::And(run_before, hn::ShiftLeftSame(marks, i * step));
      threats = hn::OrAnd(run_before, threats, hn::ShiftRightSame(marks, (in_a_row - i) * step));
    }
    all = hn::Or(all, threats);
  }
  return all;
}

/// Four in a row is the usual game, and as a constant it unrolls `find` and fixes its shifts.
template <Bits (*find)(Bits, int)>
HWY_INLINE Bits find_in(Bits marks, int in_a_row) {
  return in_a_row == 4 ? find(marks, 4) : find(marks, in_a_row);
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

/// One vector of games, as the mover sees them.
struct Games {
  Bits first_word;  ///< The index of the game's first word in the stream.
  Bits state;       ///< The generator's, at the next move's first word.
  Bits own, other;
  Bits own_threats, other_threats;  ///< Kept up only if a player has aims.
};

/// For each set of lanes, the order of 32-bit halves that brings them to the front. Highway 1.0's
/// Compress would copy a table like this to the stack at each call.
inline constexpr auto packings = [] {
  std::array<std::array<std::int32_t, 2 * width>, 1 << width> all{};
  for (std::size_t set = 0; set < all.size(); ++set) {
    for (std::size_t half = 0, front = 0; half < 2 * width; ++half) {
      if ((set >> half / 2 & 1) != 0) all[set][front++] = static_cast<std::int32_t>(half);
    }
  }
  return all;
}();

/// Games that are all at the same move, with an array for each member of `Games`.
template <bool has_aims>
class Crowd {
 public:
  static constexpr std::size_t most_games = 512;

  [[nodiscard]] HWY_INLINE Games load(std::size_t place) const {
    const auto member = [&](std::size_t i) HWY_ATTR { return hn::LoadU(d64, &members_[i][place]); };
    const Bits none = hn::Zero(d64);
    return {member(0),
            member(1),
            member(2),
            member(3),
            has_aims ? member(4) : none,
            has_aims ? member(5) : none};
  }

  /// Puts the games that `keep` names from `place` on, and counts them. It may fill a whole vector.
  HWY_INLINE std::size_t store(const Games& games, hn::Mask<decltype(d64)> keep,
                               std::size_t place) {
    assert(place <= most_games + width);
    std::array<std::uint8_t, 8> kept{};
    hn::StoreMaskBits(d64, keep, kept.data());
    const auto to_front = hn::SetTableIndices(d32, packings[kept[0]].data());
    const auto put = [&](std::size_t i, Bits member) HWY_ATTR {
      hn::StoreU(hn::BitCast(d64, hn::TableLookupLanes(hn::BitCast(d32, member), to_front)), d64,
                 &members_[i][place]);
    };
    put(0, games.first_word);
    put(1, games.state);
    put(2, games.own);
    put(3, games.other);
    if (has_aims) put(4, games.own_threats);
    if (has_aims) put(5, games.other_threats);
    return hn::CountTrue(d64, keep);
  }

 private:
  // Longer than needed, or the arrays would contend for the same sets of the cache.
  HWY_ALIGN std::array<std::array<std::uint64_t, most_games + 16>, 6> members_;
};

template <bool has_gravity, bool has_aims>
class Stages {
 public:
  Stages(const BitboardPlan& plan, const Stream& stream)
      : plan_(plan),
        stream_(stream),
        to_next_word_(stream.leap(1)),
        to_next_move_(stream.leap(MoveStream::words_per_move)),
        wins_(plan.moves + 1) {}

  Tally play(Range range) {
    constexpr int moves_per_stage = 4;
    const std::uint64_t words_per_vector = width * MoveStream::words_per_move * plan_.moves;
    const Leap to_next_vector = stream_.leap(words_per_vector);
    Games fresh = games_from(range.first);
    for (std::uint64_t left = range.size(); left > 0;) {
      std::size_t open = std::min<std::uint64_t>(left, crowd_.most_games);
      left -= open;
      // A stage takes two vectors at a time, so both must hold games.
      for (std::size_t place = 0; place < open || place % (2 * width) != 0; place += width) {
        crowd_.store(fresh, hn::FirstN(d64, width), place);
        fresh.first_word = hn::Add(fresh.first_word, hn::Set(d64, words_per_vector));
        fresh.state = take_leap(fresh.state, to_next_vector);
      }
      for (int move = 0; move < plan_.moves && open > 0; move += moves_per_stage) {
        open = play_stage(open, move, std::min(move + moves_per_stage, plan_.moves));
      }
    }
    return tally_of_wins(wins_, range.size());
  }

 private:
  using Block = std::array<Games, 2>;

  [[nodiscard]] HWY_INLINE Games games_from(std::uint64_t game) const {
    const MoveStream move_stream(stream_, plan_.moves);
    Row<std::uint64_t> indices;
    Row<std::uint64_t> states;
    MoveStream::Move words = move_stream.first_move_of(game);
    for (std::size_t lane = 0; lane < width; ++lane, words = move_stream.in_next_game(words)) {
      indices.lane[lane] = words.index;
      states.lane[lane] = words.state;
    }
    const Bits own = hn::Set(d64, plan_.marked[0]);
    const Bits other = hn::Set(d64, plan_.marked[1]);
    return {indices.load(),
            states.load(),
            own,
            other,
            threats_of(own, plan_.in_a_row),
            threats_of(other, plan_.in_a_row)};
  }

  // Plays some moves of the crowd's first `games` games, and returns how many are still open.
  HWY_INLINE std::size_t play_stage(std::size_t games, int first_move, int end_move) {
    std::size_t kept = 0;
    for (std::size_t place = 0; place < games; place += 2 * width) {
      Block block{crowd_.load(place), crowd_.load(place + width)};
      std::size_t open = std::min(games - place, 2 * width);
      std::array is_open{hn::FirstN(d64, open), hn::FirstN(d64, open - std::min(open, width))};
      for (int move = first_move; move < end_move; ++move) {
        const Pair cells = choose(block, move);
        is_open = {hn::And(is_open[0], is_none(mark(block[0], cells[0], move))),
                   hn::And(is_open[1], is_none(mark(block[1], cells[1], move)))};
        const std::size_t before =
            std::exchange(open, hn::CountTrue(d64, is_open[0]) + hn::CountTrue(d64, is_open[1]));
        wins_[move + 1] += before - open;
      }
      kept += crowd_.store(block[0], is_open[0], kept);
      kept += crowd_.store(block[1], is_open[1], kept);
    }
    return kept;
  }

  [[nodiscard]] HWY_INLINE Pair choose(const Block& block, int move) const {
    const Player& player = plan_.players[move % 2];
    const std::uint64_t word = MoveStream::words_per_move * move;
    const Pair legal{legal_moves(block[0]), legal_moves(block[1])};
    Pair picks = legal;
    if (has_aims) picks = picked_out(block, legal, *player.policy);
    if (has_aims && player.care < Player::full_care) {
      const Bits range = hn::Set(d64, Player::full_care);
      const Pair states = take_leap(Pair{block[0].state, block[1].state}, to_next_word_);
      const Pair scaled = scale(block, states, {range, range}, word + 1);
      for (std::size_t i = 0; i < 2; ++i) {
        picks[i] = hn::IfThenElse(hn::Lt(scaled[i], hn::Set(d64, std::uint64_t{player.care} << 32)),
                                  picks[i], legal[i]);
      }
    }
    const Moves<has_gravity> first(picks[0]);
    const Moves<has_gravity> second(picks[1]);
    const Pair scaled =
        scale(block, {block[0].state, block[1].state}, {first.count(), second.count()}, word);
    return {first.pick(scaled[0], plan_.cells_per_byte),
            second.pick(scaled[1], plan_.cells_per_byte)};
  }

  // With gravity, adding 1 to a column carries up to its lowest empty cell.
  [[nodiscard]] HWY_INLINE Bits legal_moves(const Games& games) const {
    const Bits marked = hn::Or(games.own, games.other);
    return hn::And(has_gravity ? hn::Add(marked, hn::Set(d64, each_byte)) : hn::Not(marked),
                   hn::Set(d64, plan_.cells));
  }

  // The last aim first, so that earlier ones overrule it.
  static HWY_INLINE Pair picked_out(const Block& block, const Pair& legal, const Policy& policy) {
    Pair picks = legal;
    for (auto aim = policy.aims.rbegin(); aim != policy.aims.rend(); ++aim) {
      assert(*aim == Aim::win || *aim == Aim::block);  // As `bitboard_kernel` has checked.
      for (std::size_t i = 0; i < 2; ++i) {
        const Bits meeting = *aim == Aim::win ? hn::And(legal[i], block[i].own_threats)
                                              : hn::And(legal[i], block[i].other_threats);
        picks[i] = hn::OrAnd(meeting, picks[i], hn::VecFromMask(d64, is_none(meeting)));
      }
    }
    return picks;
  }

  // Makes the move, and hands the games to the other side. Not zero where it wins.
  HWY_INLINE Bits mark(Games& games, Bits cell, int move) const {
    assert(hn::AllTrue(d64, is_none(hn::And(cell, hn::Or(games.own, games.other)))));
    assert(hn::AllTrue(d64, is_none(hn::And(cell, hn::Sub(cell, hn::Set(d64, 1))))));  // One bit.
    const Bits own = hn::Or(games.own, cell);
    games.own = std::exchange(games.other, own);
    games.state = take_leap(games.state, to_next_move_);
    if constexpr (has_aims) {
      const Bits wins = hn::And(games.own_threats, cell);
      const bool may_threaten = move + 2 >= plan_.first_move_to_win;
      games.own_threats =
          std::exchange(games.other_threats,
                        may_threaten ? find_in<threats_of>(own, plan_.in_a_row) : hn::Zero(d64));
      return wins;
    }
    return move >= plan_.first_move_to_win ? find_in<lines_in>(own, plan_.in_a_row) : hn::Zero(d64);
  }

  // Each game's word number `word` times its range, so that the high half is its pick.
  [[nodiscard]] HWY_INLINE Pair scale(const Block& block, const Pair& states, const Pair& ranges,
                                      std::uint64_t word) const {
    Words slack = hn::Set(d32, UINT32_MAX);
    const Pair scaled = lanes::scale(states, ranges, slack);
    if (HWY_LIKELY(!may_reject(slack))) return scaled;
    return {scale_singly(states[0], ranges[0], block[0].first_word, word),
            scale_singly(states[1], ranges[1], block[1].first_word, word)};
  }

  [[nodiscard]] HWY_INLINE Bits scale_singly(Bits states, Bits ranges, Bits first_words,
                                             std::uint64_t word) const {
    Row<std::uint64_t> state;
    Row<std::uint64_t> range;
    Row<std::uint64_t> index;
    state.store(states);
    range.store(ranges);
    index.store(hn::Add(first_words, hn::Set(d64, word)));
    return hn::ShiftLeft<32>(picks_of(state, range, index).load());
  }

  [[nodiscard]] HWY_NOINLINE Row<std::uint64_t> picks_of(const Row<std::uint64_t>& state,
                                                         const Row<std::uint64_t>& range,
                                                         const Row<std::uint64_t>& index) const {
    Row<std::uint64_t> picks;
    for (std::size_t i = 0; i < width; ++i) {
      picks.lane[i] = stream_.pick(Stream::word_of(state.lane[i]), index.lane[i],
                                   static_cast<std::uint32_t>(range.lane[i]));
    }
    return picks;
  }

  Crowd<has_aims> crowd_;
  const BitboardPlan& plan_;
  Stream stream_;
  Leap to_next_word_;
  Leap to_next_move_;
  std::vector<std::uint64_t> wins_;  // By move, from 1.
};

inline Tally play(const BitboardPlan& plan, const Stream& stream, Range range) {
  if (!plan.has_gravity) return Stages<false, true>(plan, stream).play(range);
  if (!plan.has_aims()) return Stages<true, false>(plan, stream).play(range);
  return Stages<true, true>(plan, stream).play(range);
}

}  // namespace ttt::HWY_NAMESPACE::bitboards
HWY_AFTER_NAMESPACE();
