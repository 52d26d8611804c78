// Players and gravity in the order XO, from any position, with a bitboard for each side. As on the
// CPU, each row has a byte, or with GRAVITY each column from the bottom up, so legal moves come in the
// order of their bits. A byte's top bit is never a cell, so that no line wraps round an edge.
//
// Each turn of one flat loop makes one move, and a thread whose game ends starts its next at once.
// So the threads of a warp do not wait for its longest game.

#define BYTES (GRAVITY ? WIDTH : HEIGHT)
#define LOWEST_BITS (0x0101010101010101UL >> 8 * (8 - BYTES))
#define ALL_CELLS (LOWEST_BITS * ((1 << CELLS / BYTES) - 1))
#define FULL_CARE 10000

// `aims` has two bits for each aim, the first lowest: 1 to win, and 2 to block.
typedef struct {
  uint aims, care;
} Player;

// One side's marks, and the bits on which its next mark would make a line. Those are kept up only
// if some player HAS_AIMS.
typedef struct {
  ulong marks, threats;
} Side;

static bool has_line(ulong marks) {
  ulong along = marks, falling = marks, straight = marks, rising = marks;
  KEEP_RUNS(along, 1)
  KEEP_RUNS(falling, 7)
  KEEP_RUNS(straight, 8)
  KEEP_RUNS(rising, 9)
  return (along | falling | straight | rising) != 0;
}

// Those with i marks just before them and the rest just after, for some i, by Horner's rule.
static ulong threats_along(ulong marks, uint step) {
  ulong run_before = ~0UL, threats = ~0UL;
  UNROLL for (uint i = 1; i < IN_A_ROW; ++i) {
    run_before &= marks << i * step;
    threats = run_before | (threats & marks >> (IN_A_ROW - i) * step);
  }
  return threats;
}

static Side side_with(ulong marks) {
  Side side = {marks, 0};
  if (HAS_AIMS) {
    side.threats = threats_along(marks, 1) | threats_along(marks, 7) | threats_along(marks, 8) |
                   threats_along(marks, 9);
  }
  return side;
}

static Side side_at_start(global const uchar* marks, uchar mark) {
  ulong bits = 0;
  for (uint cell = 0; cell < CELLS; ++cell) {
    const uint row = cell / WIDTH, column = cell % WIDTH;
    const uint bit = GRAVITY ? 8 * column + HEIGHT - 1 - row : 8 * row + column;
    bits |= (ulong)(marks[cell] == mark) << bit;
  }
  return side_with(bits);
}

// Bit number n of a set, by a binary search. With GRAVITY, a byte has one legal move at most.
static ulong nth_bit(ulong bits, uint n) {
  const uint in_lower_half = popcount((uint)bits);
  const bool is_upper = n >= in_lower_half;
  const uint half_bits = is_upper ? bits >> 32 : bits;
  n -= is_upper ? in_lower_half : 0;
  uint place = 0;
  UNROLL for (uint size = 16; size >= (GRAVITY ? 8 : 1); size /= 2) {
    place += popcount(half_bits << (32 - place - size)) <= n ? size : 0;
  }
  return bits & (GRAVITY ? 0xffUL : 1UL) << (place + (is_upper ? 32 : 0));
}

// A number below `range`, from the share's word `number`. Only one near rejection costs a division.
static uint pick(const Share* share, ulong state, uint number, uint range) {
  uint word = word_of(state);
  if (word * range < range && word * range < -range % range) {
    word = replacement(share->task, share->first_word + number, range, -range % range);
  }
  return mul_hi(word, range);
}

kernel void play_choices(PARAMETERS) {
  local uint ended[CELLS + 1];
  start_counting(ended);

  const Share share = own_share(tasks, task_count);
  const Task task = *share.task;
  const uint words_per_game = task.words_per_game;
  const uint first = (CELLS - words_per_game / 2) % 2;  // The side that is to move, from 0.
  const Side first_mover = side_at_start(marks + task.first_mark, 1 + first);
  const Side second_mover = side_at_start(marks + task.first_mark, 2 - first);
  const Player first_player = {rules[2 * first], rules[2 * first + 1]};
  const Player second_player = {rules[2 - 2 * first], rules[3 - 2 * first]};
  const Leap to_next_move = leap_of(2, share.increment);
  const Leap to_next_game = leap_of(words_per_game, share.increment);

  Side own = first_mover, other = second_mover;
  ulong first_state = share.state, state = first_state;
  for (uint game = 0, move = 0; game < share.games;) {
    const uint word = game * words_per_game + 2 * move;
    const ulong marked = own.marks | other.marks;
    const ulong legal = (GRAVITY ? marked + LOWEST_BITS : ~marked) & ALL_CELLS;
    ulong picks = 0;
    if (HAS_AIMS) {
      const Player player = move % 2 == 0 ? first_player : second_player;
      for (uint aims = player.aims; aims != 0 && picks == 0; aims >>= 2) {
        picks = legal & ((aims & 1) != 0 ? own.threats : other.threats);
      }
      if (picks != 0 && player.care < FULL_CARE &&
          pick(&share, next_state(state, share.increment), word + 1, FULL_CARE) >= player.care) {
        picks = 0;
      }
    }
    if (picks == 0) picks = legal;
    const ulong cell = nth_bit(picks, pick(&share, state, word, popcount(picks)));

    const ulong grown = own.marks | cell;
    const bool is_won = HAS_AIMS ? (own.threats & cell) != 0 : has_line(grown);
    own = other;
    other = side_with(grown);
    state = take_leap(to_next_move, state);
    if (2 * ++move == words_per_game || is_won) {
      atomic_inc(&ended[is_won ? move : 0]);
      state = first_state = take_leap(to_next_game, first_state);
      own = first_mover;
      other = second_mover;
      move = 0;
      ++game;
    }
  }
  finish_counting(ended, tallies, share.task - tasks);
}
