// A small empty board, with every move unrolled and a bitboard for each player in registers.
// A row takes WIDTH + 1 bits, so that no line wraps round an edge.

#if (WIDTH + 1) * HEIGHT <= 32
typedef uint Bitboard;
#else
typedef ulong Bitboard;
#endif
typedef WORD_OF(uchar) BitWord;

constant Batch empty_batches[] = {EMPTY_BATCHES};
#define BATCHES (uint)(sizeof empty_batches / sizeof(Batch))

static Bitboard runs_in(Bitboard bits, uint step) {
  KEEP_RUNS(bits, step)
  return bits;
}

// A direction in which no line fits is left out: its shifts could pass the bitboard's width.
static bool has_line(Bitboard bits) {
  Bitboard runs = 0;
  if (IN_A_ROW <= WIDTH) runs |= runs_in(bits, 1);
  if (IN_A_ROW <= HEIGHT) runs |= runs_in(bits, WIDTH + 1);
  if (IN_A_ROW <= WIDTH && IN_A_ROW <= HEIGHT) {
    runs |= runs_in(bits, WIDTH) | runs_in(bits, WIDTH + 2);
  }
  return runs != 0;
}

kernel void play_empty(PARAMETERS) {
  local BitWord decks[WORDS(uchar, CELLS) * GROUP];  // Each cell's bit.
  local uint ended[CELLS + 1];
  local BitWord* const deck = decks + get_local_id(0);
  start_counting(ended);

  const Share share = own_share(tasks, task_count);
  const Leap to_next_game = leap_of(BATCHES, share.increment);
  ulong first_state = share.state;
  for (uint game = 0; game < share.games; ++game) {
    UNROLL for (uint i = 0; i < CELLS; ++i) AT(uchar, deck, GROUP, i) = i + i / WIDTH;
    ulong state = first_state;
    Bitboard marked[2] = {0, 0};
    uint counts[2] = {0, 0};  // Of each side's marks. The compiler knows them.
    uint last_move = CELLS + 1;  // A batch is played to its end, so the earliest line counts.
    UNROLL for (uint move = 0, t = 0, word = 0; move < CELLS; ++move) {
      if (t < BATCHES && move == empty_batches[t].first_move) {
        if (last_move <= CELLS) break;
        word = accepted_word(&share, state, game * BATCHES + t, empty_batches[t]);
        state = next_state(state, share.increment);
        ++t;
      }
      const uint place = move + take_digit(&word, CELLS - move);
      const uint side = mover_at(move);
      marked[side] |= (Bitboard)1 << AT(uchar, deck, GROUP, place);
      AT(uchar, deck, GROUP, place) = AT(uchar, deck, GROUP, move);
      const bool is_won = ++counts[side] >= IN_A_ROW && has_line(marked[side]);
      if (is_won) last_move = min(last_move, move + 1);
    }
    atomic_inc(&ended[last_move <= CELLS ? last_move : 0]);
    first_state = take_leap(to_next_game, first_state);
  }
  finish_counting(ended, tallies, share.task - tasks);
}
