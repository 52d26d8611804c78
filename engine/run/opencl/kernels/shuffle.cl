// Random games on any board and from any start, move by move, with a deck in local memory. The marks
// are those of lines.cl or windows.cl, and each has its own card for a cell. The host defines Card as
// the smallest type that will do.

typedef WORD_OF(Card) CardWord;
#define DECK_WORDS WORDS(Card, CELLS)

// Sets up the start position, for every game of the work-group to copy.
static void set_up(global const uchar* cells, local CardWord* deck, Marks marks,
                   global const uint* rules) {
  clear(marks);
  for (uint cell = 0, empty = 0; cell < CELLS; ++cell) {
    if (cells[cell] != 0) {
      mark(marks, card_of(cell), cells[cell] - 1, rules);
    } else {
      AT(Card, deck, 1, empty) = card_of(cell);
      ++empty;
    }
  }
}

kernel void play_shuffle(PARAMETERS) {
  local CardWord first_deck[DECK_WORDS], decks[DECK_WORDS * SHUFFLE_GROUP];
  local uint ended[CELLS + 1];
  DECLARE_MARKS(start, 1, 0);
  DECLARE_MARKS(own, SHUFFLE_GROUP, get_local_id(0));
  local CardWord* const deck = decks + get_local_id(0);
  const Share share = own_share(tasks, task_count);
  batches += share.task->first_batch;
  if (get_local_id(0) == 0) set_up(marks + share.task->first_mark, first_deck, start, rules);
  start_counting(ended);

  const uint batch_count = share.task->words_per_game;
  const uint empty_cells = batches[batch_count - 1].end_move;
  const Leap to_next_game = leap_of(batch_count, share.increment);
  ulong first_state = share.state;
  for (uint game = 0; game < share.games; ++game) {
    UNROLL for (uint i = 0; i < DECK_WORDS; ++i) deck[i * SHUFFLE_GROUP] = first_deck[i];
    copy(start, own);
    ulong state = first_state;
    uint move = 0;
    bool has_line = false;
    for (uint t = 0; t < batch_count && !has_line; ++t, state = next_state(state, share.increment)) {
      const Batch batch = batches[t];
      uint word = accepted_word(&share, state, game * batch_count + t, batch);
      for (; move < batch.end_move && !has_line; ++move) {
        // Half of a Fisher-Yates swap: the place of a move that has been made is not read again.
        const uint place = move + take_digit(&word, empty_cells - move);
        const uint card = AT(Card, deck, SHUFFLE_GROUP, place);
        AT(Card, deck, SHUFFLE_GROUP, place) = AT(Card, deck, SHUFFLE_GROUP, move);
        has_line = mark(own, card, mover_at(CELLS - empty_cells + move), rules);
      }
    }
    atomic_inc(&ended[has_line ? move : 0]);
    first_state = take_leap(to_next_game, first_state);
  }
  finish_counting(ended, tallies, share.task - tasks);
}
