// The lab's board, bit-sliced: a plane is a word that holds one bit of each of 32 games.
// A GPU multiplies fast, so the digits are taken game by game, and only then turned into planes.
//
// No loop's bounds depend on an outer loop. LLVM 14 and 15 would unroll such a loop too late to keep
// the arrays in registers.

constant Batch empty_batches[] = {EMPTY_BATCHES};

static uint bits_below(uint range) { return range > 8 ? 4 : range > 4 ? 3 : range > 2 ? 2 : 1; }

// All eight digits of a game, the last one lowest.
static uint packed_digits(uint word) {
  uint packed = 0;
  UNROLL for (uint range = 9; range >= 2; --range) {
    packed = (packed << bits_below(range)) + take_digit(&word, range);
  }
  return packed;
}

// Of a 32x32 matrix of bits, by swapping ever smaller blocks across the diagonal.
static void transpose(uint* rows) {
  uint low_halves = 0xffff;
  UNROLL for (uint size = 16; size > 0; size /= 2, low_halves ^= low_halves << size) {
    UNROLL for (uint i = 0; i < 32; ++i) {
      if ((i & size) != 0) continue;
      const uint upper = rows[i];
      const uint lower = rows[i + size];
      rows[i] = bitselect(lower << size, upper, low_halves);
      rows[i + size] = bitselect(lower, upper >> size, low_halves);
    }
  }
}

// Sets `digits[j][d]` to the games in which move j's digit is d.
static void decode(const uint* planes, uint digits[8][9]) {
  UNROLL for (uint range = 2, lowest = 0; range <= 9; lowest += bits_below(range), ++range) {
    UNROLL for (uint value = 0; value < 9; ++value) {
      if (value >= range) continue;
      uint games = ~0U;
      UNROLL for (int bit = 3; bit >= 0; --bit) {
        if (bit >= bits_below(range)) continue;
        if ((value >> bit & 1) != 0) {
          games &= planes[lowest + bit];
        } else if ((value | 1 << bit) < range) {
          games &= ~planes[lowest + bit];
        }
      }
      digits[9 - range][value] = games;
    }
  }
}

// For each cell, the games in which one of `moves` marks it. Bit j of `moves` is move j + 1.
// Undoing the swaps, last first, carries each move's label to its cell.
static void find_marked(uint moves, uint digits[8][9], uint* marked) {
  marked[8] = (moves >> 8 & 1) != 0 ? ~0U : 0;
  UNROLL for (int move = 7; move >= 0; --move) {
    // A swap keeps the number of labels, so their parity tells what came to place `move`.
    marked[move] = popcount(moves >> move) % 2 != 0 ? ~0U : 0;
    UNROLL for (int other = 1; other < 9; ++other) {
      if (other <= move) continue;
      const uint swaps = digits[move][other - move];
      marked[other] = (moves >> move & 1) != 0 ? marked[other] | swaps : marked[other] & ~swaps;
      marked[move] ^= marked[other];
    }
  }
}

// Sets `line_by[i]` to the games in which the maker of move 5 + i has a line by then.
static void find_lines(uint digits[8][9], uint* line_by) {
  uint by_o[9], after_6[9], after_8[9];
  find_marked(0x0aa, digits, by_o);
  find_marked(0x1c0, digits, after_6);
  find_marked(0x100, digits, after_8);
  const uint firsts[8] = {0, 3, 6, 0, 1, 2, 0, 2};
  const uint steps[8] = {1, 1, 1, 3, 3, 3, 4, 2};
  UNROLL for (uint line = 0; line < 8; ++line) {
    const uint a = firsts[line], b = a + steps[line], c = b + steps[line];
    const uint x_line = ~(by_o[a] | by_o[b] | by_o[c]);
    const uint o_line = by_o[a] & by_o[b] & by_o[c];
    const uint within_6 = ~(after_6[a] | after_6[b] | after_6[c]);
    line_by[0] |= x_line & within_6;
    line_by[1] |= o_line & within_6;
    line_by[2] |= x_line & ~(after_8[a] | after_8[b] | after_8[c]);
    line_by[3] |= o_line;
    line_by[4] |= x_line;
  }
}

kernel void play_empty(PARAMETERS) {
  local uint ended[CELLS + 1];
  start_counting(ended);

  const Share share = own_share(tasks, task_count);
  ulong state = share.state;
  uint over_by[5] = {0, 0, 0, 0, 0};  // The games that were won by move 5, by move 6, ...
  for (uint first = 0; first < share.games; first += 32) {
    uint planes[32];
    UNROLL for (uint i = 0; i < 32; ++i, state = next_state(state, share.increment)) {
      planes[i] = packed_digits(accepted_word(&share, state, first + i, empty_batches[0]));
    }
    transpose(planes);
    uint digits[8][9];
    decode(planes, digits);
    uint line_by[5] = {0, 0, 0, 0, 0};
    find_lines(digits, line_by);

    const uint wanted = share.games - first >= 32 ? ~0U : (1U << (share.games - first)) - 1;
    uint over = 0;
    UNROLL for (uint i = 0; i < 5; ++i) over_by[i] += popcount(over |= line_by[i] & wanted);
  }
  UNROLL for (uint i = 0; i < 5; ++i) {
    atomic_add(&ended[5 + i], over_by[i] - (i > 0 ? over_by[i - 1] : 0));
  }
  atomic_add(&ended[0], share.games - over_by[4]);
  finish_counting(ended, tallies, share.task - tasks);
}
