// The file kernel: players and gravity on boards that outgrow 64 bits. One game is in each 16-bit
// lane, with a vector for each file (strips.hpp). Lanes move in step, but each starts its next game
// as soon as its own is over and side 0 is to move.
//
//   marks    for each side and file, a bit for each place
//   threats  likewise, the places on which a side's next mark would make a line, legal or not
//   picks    for each file, the legal moves that the mover's policy picks out, and `counts` how
//   many ends     0 while a game is open, and then its winning move, `drawn` or `too_high`

#include "play/moves/file_plan.hpp"
#include "play/shuffle/digits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE::files {
using namespace lanes;
using lanes::d64;

using Bits = Digits;
using File = Row<FilePlan::Bits>;
inline constexpr std::size_t width = File::size;

HWY_INLINE Bits all(int value) { return hn::Set(d16, static_cast<std::uint16_t>(value)); }
HWY_INLINE auto is_none(Bits bits) { return hn::Eq(bits, hn::Zero(d16)); }

/// The place of bit number `n`, from 0, as a bit. A binary search.
HWY_INLINE Bits nth_bit(Bits bits, Bits n) {
  Bits bit = all(1);
  for (const int half : {8, 4, 2, 1}) {
    const Bits higher = hn::ShiftLeftSame(bit, half);
    const Bits below = hn::PopulationCount(hn::And(bits, hn::Sub(higher, all(1))));
    bit = hn::IfThenElse(hn::Gt(below, n), bit, higher);
  }
  return bit;
}

/// By Horner's rule, as in the bitboard kernel. `file` has empty neighbours past the board's edge.
HWY_INLINE Bits threats_in(const File* file, int in_a_row) {
  const Bits own = file->load();
  std::array<Bits, 4> run_before{all(-1), all(-1), all(-1), all(-1)};
  std::array<Bits, 4> threats = run_before;
  for (int i = 1; i < in_a_row; ++i) {
    const int rest = in_a_row - i;
    const Bits left = file[-i].load();
    const Bits right = file[rest].load();
    const std::array before{hn::ShiftLeftSame(own, i), left, hn::ShiftLeftSame(left, i),
                            hn::ShiftRightSame(left, i)};
    const std::array after{hn::ShiftRightSame(own, rest), right, hn::ShiftRightSame(right, rest),
                           hn::ShiftLeftSame(right, rest)};
    for (std::size_t d = 0; d < threats.size(); ++d) {
      run_before[d] = hn::And(run_before[d], before[d]);
      threats[d] = hn::OrAnd(run_before[d], threats[d], after[d]);
    }
  }
  return hn::Or(hn::Or(threats[0], threats[1]), hn::Or(threats[2], threats[3]));
}

// Four and five in a row are the usual games, and as constants they unroll the loops.
template <class Find>
HWY_INLINE auto with_length(int in_a_row, const Find& find) {
  if (in_a_row == 4) return find(4);
  return in_a_row == 5 ? find(5) : find(in_a_row);
}

HWY_NOINLINE inline void find_threats(const File* marks, int files, int in_a_row, File* threats) {
  with_length(in_a_row, [&](int length) HWY_ATTR __attribute__((always_inline)) {
    for (int file = 0; file < files; ++file) threats[file].store(threats_in(marks + file, length));
  });
}

/// Not zero if there is a line in the file `along`, or across the files. The second kind passes one
/// of every `in_a_row` files, so only those are asked.
HWY_INLINE Bits find_lines(const File* marks, int files, int in_a_row, Bits along) {
  return with_length(in_a_row, [&](int length) HWY_ATTR __attribute__((always_inline)) {
    Bits lines = along;
    for (int i = 1; i < length; ++i) lines = hn::And(lines, hn::ShiftRight<1>(lines));
    for (int file = length - 1; file < files; file += length)
      lines = hn::OrAnd(lines, marks[file].load(), threats_in(marks + file, length));
    return lines;
  });
}

/// Where each lane is in the stream.
class LaneGenerators {
 public:
  LaneGenerators(const Stream& stream, int moves, std::uint64_t first_game)
      : stream_(stream),
        move_stream_(stream, moves),
        to_next_word_(stream.leap(1)),
        to_next_move_(stream.leap(MoveStream::words_per_move)),
        next_game_(move_stream_.first_move_of(first_game)) {}

  /// Gives the lane the next game that none has had.
  HWY_INLINE void start_game(std::size_t lane) {
    first_word[lane] = next_game_.index;
    states_.of(lane) = next_game_.state;
    next_game_ = move_stream_.in_next_game(next_game_);
  }

  HWY_INLINE void end_move() {
    for (Row<std::uint64_t>& row : states_.rows) row.store(take_leap(row.load(), to_next_move_));
  }

  /// The pick below `ranges` of the move's first `word` or its second. `moves` have been made.
  template <int word>
  [[nodiscard]] HWY_INLINE Bits pick(Bits ranges, Bits moves) const {
    const auto state = [&](std::size_t i) HWY_ATTR {
      return word == 0 ? states_.rows[i].load() : take_leap(states_.rows[i].load(), to_next_word_);
    };
    Halves halves = halves_of(words_of(state(0), state(2)), words_of(state(1), state(3)));
    const Bits picks = hn::MulHigh(halves.take(ranges), ranges);
    // A word can be rejected only if the low 32 bits of its product are below the range.
    if (HWY_LIKELY(hn::AllFalse(d16, is_none(halves.high)))) return picks;
    File range_row;
    File move_row;
    range_row.store(ranges);
    move_row.store(moves);
    return pick_singly(range_row, move_row, word).load();
  }

  std::array<std::uint64_t, width> first_word{};  ///< Of each lane's game.

 private:
  [[nodiscard]] HWY_NOINLINE File pick_singly(const File& ranges, const File& moves,
                                              int word) const {
    File picks;
    for (std::size_t lane = 0; lane < width; ++lane) {
      const std::uint64_t state = word == 0 ? states_.of(lane) : to_next_word_(states_.of(lane));
      const std::uint64_t index =
          first_word[lane] + MoveStream::words_per_move * moves.lane[lane] + word;
      picks.lane[lane] = static_cast<std::uint16_t>(
          stream_.pick(Stream::word_of(state), index, ranges.lane[lane]));
    }
    return picks;
  }

  Stream stream_;
  MoveStream move_stream_;
  Leap to_next_word_;
  Leap to_next_move_;
  MoveStream::Move next_game_;
  Spread<std::uint64_t, std::uint16_t> states_;  // At the next move's first word.
};

template <bool has_gravity, bool has_aims>
class Games {
 public:
  Games(const FilePlan& plan, const Stream& stream, std::uint64_t first_game)
      : plan_(plan), files_(plan.files.count), generators_(stream, plan.moves, first_game) {
    for (const int side : {0, 1}) {
      std::fill_n(marks(side) - (plan.in_a_row - 1), files_ + 2 * (plan.in_a_row - 1), File{});
      for (int file = 0; file < files_; ++file)
        marks(side)[file].store(all(plan.marked[side][file]));
      if (has_aims) find_threats(marks(side), files_, plan.in_a_row, threats_[side].data());
      for (int file = 0; has_aims && file < files_; ++file)
        first_threats_[side][file] = threats_[side][file].lane[0];
    }
    for (int file = 0; file < files_; ++file)
      first_open_files_ += hn::GetLane(legal_in(file, places())) != 0 ? 1 : 0;
    open_files_.store(all(first_open_files_));
    for (std::size_t lane = 0; lane < width; ++lane) generators_.start_game(lane);
  }

  /// Counts the wins by move, and returns the games that have grown too high.
  std::vector<std::uint64_t> play(Range range, std::span<std::uint64_t> wins) {
    const std::uint64_t words_per_game = MoveStream::words_per_move * plan_.moves;
    std::vector<std::uint64_t> left;
    Bits moves = hn::Zero(d16);
    for (std::uint64_t to_end = range.size(); to_end > 0;) {
      File ends{};
#pragma GCC unroll 1  // A second copy would only take longer to compile.
      for (int side = 0; side < 2; ++side) {
        const Bits end = make_move(side, moves);
        ends.store(hn::IfThenElse(is_none(ends.load()), end, ends.load()));
      }
      const auto is_over = hn::Not(is_none(ends.load()));
      std::uint64_t lanes_over = 0;
      hn::StoreMaskBits(d16, is_over, reinterpret_cast<std::uint8_t*>(&lanes_over));
      if (lanes_over == 0) continue;
      for (; lanes_over != 0; lanes_over &= lanes_over - 1) {
        const int lane = std::countr_zero(lanes_over);
        if (generators_.first_word[lane] <
            range.end * words_per_game) {  // Later ones only fill lanes.
          --to_end;
          if (ends.lane[lane] < drawn) ++wins[ends.lane[lane]];
          if (ends.lane[lane] == too_high)
            left.push_back(generators_.first_word[lane] / words_per_game);
        }
        generators_.start_game(lane);
      }
      moves = hn::IfThenZeroElse(is_over, moves);
      set_up(is_over);
    }
    return left;
  }

 private:
  static constexpr std::uint16_t drawn = 0xfffe;
  static constexpr std::uint16_t too_high = 0xffff;
  static constexpr int margin = FilePlan::most_places - 1;
  using Stack = std::array<File, Size::longest_side>;

  HWY_INLINE File* marks(int side) { return &marks_[side][margin]; }

  HWY_INLINE Bits places() const {
    return all((1 << std::min(plan_.files.length, FilePlan::most_places)) - 1);
  }

  HWY_INLINE void set_up(hn::Mask<decltype(d16)> lanes) {
    open_files_.store(hn::IfThenElse(lanes, all(first_open_files_), open_files_.load()));
    for (const int side : {0, 1}) {
      for (int file = 0; file < files_; ++file) {
        File& own = marks(side)[file];
        own.store(hn::IfThenElse(lanes, all(plan_.marked[side][file]), own.load()));
        File& threats = threats_[side][file];
        if (has_aims)
          threats.store(hn::IfThenElse(lanes, all(first_threats_[side][file]), threats.load()));
      }
    }
  }

  // With gravity, adding 1 to a file carries up to its lowest empty place.
  HWY_INLINE Bits legal_in(int file, Bits places) {
    const Bits marked = hn::Or(marks(0)[file].load(), marks(1)[file].load());
    return has_gravity ? hn::And(hn::Add(marked, all(1)), places) : hn::AndNot(marked, places);
  }

  // Fills `picks_` and `counts_`, and returns the sum of those.
  HWY_INLINE Bits pick_out(int side, Bits moves) {
    const int files = files_;
    const Bits on_board = places();
    // The lanes that pick among each side's threats, and those that pick among all moves.
    std::array heeds{hn::Zero(d16), hn::Zero(d16)};
    Bits takes_any = all(-1);
    if (const Player& player = plan_.players[side]; !player.policy->aims.empty()) {
      std::array ready = heeds;
      for (int file = 0; file < files; ++file) {
        for (const int of : {0, 1})
          ready[of] = hn::OrAnd(ready[of], legal_in(file, on_board), threats_[of][file].load());
      }
      Bits is_careful = all(-1);
      if (player.care < Player::full_care)
        is_careful = hn::VecFromMask(d16, hn::Lt(generators_.pick<1>(all(Player::full_care), moves),
                                                 all(static_cast<int>(player.care))));
      for (const Aim aim : player.policy->aims) {
        assert(aim == Aim::win || aim == Aim::block);  // As `lane_bitboard_kernel` has checked.
        const int of = aim == Aim::win ? side : side ^ 1;
        heeds[of] = hn::IfThenZeroElse(is_none(ready[of]), hn::And(takes_any, is_careful));
        takes_any = hn::AndNot(heeds[of], takes_any);
      }
    }
    Bits sum = hn::Zero(d16);
    for (int file = 0; file < files; ++file) {
      const Bits wanted = hn::OrAnd(hn::OrAnd(takes_any, heeds[0], threats_[0][file].load()),
                                    heeds[1], threats_[1][file].load());
      const Bits picks = hn::And(legal_in(file, on_board), wanted);
      const Bits count = has_gravity ? hn::Min(picks, all(1)) : hn::PopulationCount(picks);
      picks_[file].store(picks);
      counts_[file].store(count);
      sum = hn::Add(sum, count);
    }
    return sum;
  }

  // Clears `picks_` in all files but that of the move with this number, and returns its place.
  HWY_INLINE Bits keep_pick(Bits number) {
    Bits in_file = hn::Zero(d16);
    Bits number_in_file = hn::Zero(d16);
    for (int file = 0, files = files_; file < files; ++file) {
      // After its own file, the number has wrapped round.
      const auto is_here = hn::Lt(number, counts_[file].load());
      const Bits picks = hn::IfThenElseZero(is_here, picks_[file].load());
      picks_[file].store(picks);
      in_file = hn::Or(in_file, picks);
      number_in_file = hn::IfThenElse(is_here, number, number_in_file);
      number = hn::Sub(number, counts_[file].load());
    }
    return has_gravity ? in_file : nth_bit(in_file, number_in_file);
  }

  struct Move {
    Bits place;  // As a bit.
    Bits wins;   // Not zero if it does.
  };

  HWY_INLINE Move move_by_aims(int side, Bits moves) {
    const Bits place =
        keep_pick(generators_.pick<0>(hn::Max(pick_out(side, moves), all(1)), moves));
    Bits wins = hn::Zero(d16);
    for (int file = 0, files = files_; file < files; ++file) {
      const Bits move = has_gravity ? picks_[file].load() : hn::And(picks_[file].load(), place);
      marks(side)[file].store(hn::Or(marks(side)[file].load(), move));
      wins = hn::OrAnd(wins, move, threats_[side][file].load());
    }
    find_threats(marks(side), files_, plan_.in_a_row, threats_[side].data());
    return {place, wins};
  }

  // With gravity and no aims, the number of moves is known beforehand, so one pass is enough.
  HWY_INLINE Move drop_at_random(int side, Bits moves) {
    const Bits on_board = places();
    Bits number = generators_.pick<0>(hn::Max(open_files_.load(), all(1)), moves);
    Bits place = hn::Zero(d16);
    Bits along = hn::Zero(d16);  // The side's marks in the move's file.
    for (int file = 0, files = files_; file < files; ++file) {
      const Bits legal = legal_in(file, on_board);
      const auto is_here = is_none(number);  // Also at any full files before the right one.
      const Bits own = hn::Or(marks(side)[file].load(), hn::IfThenElseZero(is_here, legal));
      marks(side)[file].store(own);
      place = hn::IfThenElse(is_here, legal, place);
      along = hn::IfThenElse(is_here, own, along);
      number = hn::Sub(number, hn::Min(legal, all(1)));
    }
    const auto fills_file = hn::Gt(place, hn::ShiftRight<1>(on_board));
    open_files_.store(hn::Add(open_files_.load(), hn::VecFromMask(d16, fills_file)));
    return {place, find_lines(marks(side), files_, plan_.in_a_row, along)};
  }

  // Returns `ends` for the games that end with it. A game that is over plays on, even with no move.
  HWY_INLINE Bits make_move(int side, Bits& moves) {
    const auto [place, wins] = has_aims ? move_by_aims(side, moves) : drop_at_random(side, moves);
    generators_.end_move();
    moves = hn::Add(moves, all(1));
    Bits ends = hn::IfThenElseZero(hn::Eq(moves, all(plan_.moves)), all(drawn));
    if (plan_.files.length > FilePlan::most_places)
      ends = hn::IfThenElse(hn::Eq(place, all(1 << margin)), all(too_high), ends);
    return hn::IfThenElse(is_none(wins), ends, moves);
  }

  const FilePlan& plan_;
  const int files_;
  LaneGenerators generators_;
  std::array<std::array<File, margin + Size::longest_side + margin>, 2> marks_;
  std::array<Stack, 2> threats_;
  std::array<std::array<FilePlan::Bits, Size::longest_side>, 2> first_threats_;
  int first_open_files_ = 0;
  File open_files_;  // Those that are not full. Only games without aims keep count.
  Stack picks_;
  Stack counts_;
};

inline std::vector<std::uint64_t> play(const FilePlan& plan, const Stream& stream, Range range,
                                       std::span<std::uint64_t> wins) {
  if (!plan.files.has_gravity)
    return Games<false, true>(plan, stream, range.first).play(range, wins);
  if (!plan.has_aims()) return Games<true, false>(plan, stream, range.first).play(range, wins);
  return Games<true, true>(plan, stream, range.first).play(range, wins);
}

}  // namespace ttt::HWY_NAMESPACE::files
HWY_AFTER_NAMESPACE();
