// Any board and any start position, move by move. Each player has a bit mask for every row, column
// and diagonal, so a move looks at four masks.
//
// The board lies on its long side: a cell is `row * ROW_STEP + column`. A row's mask has a bit for
// each column, and all the others, which cross the rows, have a bit for each row. The host defines
// ROW_STEP, and Cell, RowMask and CrossMask as the smallest types that will do.

#define COLUMNS (WIDTH > HEIGHT ? WIDTH : HEIGHT)
#define ROWS (WIDTH > HEIGHT ? HEIGHT : WIDTH)
#define DIAGONALS (COLUMNS + ROWS - 1)

typedef WORD_OF(Cell) CellWord;
typedef WORD_OF(RowMask) RowWord;
typedef WORD_OF(CrossMask) CrossWord;
#define DECK_WORDS WORDS(Cell, CELLS)
#define ROW_WORDS WORDS(RowMask, 2 * ROWS)
#define CROSS_WORDS WORDS(CrossMask, 2 * (COLUMNS + 2 * DIAGONALS))

static CrossMask mark_cross(local CrossWord* crosses, uint stride, uint line, uint player,
                            uint row) {
  CrossMask mask = AT(CrossMask, crosses, stride, 2 * line + player) |= (CrossMask)1 << row;
  KEEP_RUNS(mask, 1)
  return mask;
}

// Returns whether the player now has a line through the cell.
static bool mark(local RowWord* rows, local CrossWord* crosses, uint stride, uint cell,
                 uint player) {
  const uint row = cell / ROW_STEP;
  const uint column = cell % ROW_STEP;
  RowMask runs = AT(RowMask, rows, stride, 2 * row + player) |= (RowMask)1 << column;
  KEEP_RUNS(runs, 1)
  if (IN_A_ROW > ROWS) return runs != 0;
  const uint rising = COLUMNS + column + row;
  const uint falling = COLUMNS + DIAGONALS + column + ROWS - 1 - row;
  return (runs | mark_cross(crosses, stride, column, player, row) |
          mark_cross(crosses, stride, rising, player, row) |
          mark_cross(crosses, stride, falling, player, row)) != 0;
}

// Sets up the start position, for every game of the work-group to copy.
static void set_up(global const uchar* marks, local CellWord* deck, local RowWord* rows,
                   local CrossWord* crosses) {
  for (uint i = 0; i < ROW_WORDS * PER_WORD(RowMask); ++i) AT(RowMask, rows, 1, i) = 0;
  for (uint i = 0; i < CROSS_WORDS * PER_WORD(CrossMask); ++i) AT(CrossMask, crosses, 1, i) = 0;
  for (uint i = 0, empty = 0; i < CELLS; ++i) {
    const uint cell =
        WIDTH == COLUMNS ? i / WIDTH * ROW_STEP + i % WIDTH : i % WIDTH * ROW_STEP + i / WIDTH;
    if (marks[i] != 0) {
      mark(rows, crosses, 1, cell, marks[i] - 1);
    } else {
      AT(Cell, deck, 1, empty) = cell;
      ++empty;
    }
  }
}

kernel void play_lines(PARAMETERS) {
  local CellWord first_deck[DECK_WORDS], decks[DECK_WORDS * LINES_GROUP];
  local RowWord first_rows[ROW_WORDS], all_rows[ROW_WORDS * LINES_GROUP];
  local CrossWord first_crosses[CROSS_WORDS], all_crosses[CROSS_WORDS * LINES_GROUP];
  local uint ended[CELLS + 1];
  local CellWord* const deck = decks + get_local_id(0);
  local RowWord* const rows = all_rows + get_local_id(0);
  local CrossWord* const crosses = all_crosses + get_local_id(0);
  const Share share = own_share(tasks, task_count, games_each);
  marks += share.task->first_mark;
  batches += share.task->first_batch;
  if (get_local_id(0) == 0) set_up(marks, first_deck, first_rows, first_crosses);
  start_counting(ended);

  const uint batch_count = share.task->words_per_game;
  const uint empty_cells = batches[batch_count - 1].end_move;
  const Leap to_next_game = leap_of(batch_count, share.increment);
  ulong first_state = share.state;
  for (uint game = 0; game < share.games; ++game) {
    UNROLL for (uint i = 0; i < DECK_WORDS; ++i) deck[i * LINES_GROUP] = first_deck[i];
    UNROLL for (uint i = 0; i < ROW_WORDS; ++i) rows[i * LINES_GROUP] = first_rows[i];
    UNROLL for (uint i = 0; i < CROSS_WORDS; ++i) crosses[i * LINES_GROUP] = first_crosses[i];
    ulong state = first_state;
    uint move = 0;
    bool is_won = false;
    for (uint t = 0; t < batch_count && !is_won; ++t, state = next_state(state, share.increment)) {
      const Batch batch = batches[t];
      uint word = accepted_word(&share, state, game * batch_count + t, batch);
      for (; move < batch.end_move && !is_won; ++move) {
        // Half of a Fisher-Yates swap: the place of a move that has been made is not read again.
        const uint place = move + take_digit(&word, empty_cells - move);
        const uint cell = AT(Cell, deck, LINES_GROUP, place);
        AT(Cell, deck, LINES_GROUP, place) = AT(Cell, deck, LINES_GROUP, move);
        is_won = mark(rows, crosses, LINES_GROUP, cell, move % 2);
      }
    }
    atomic_inc(&ended[is_won ? move : 0]);
    first_state = take_leap(to_next_game, first_state);
  }
  finish_counting(ended, tallies, share.task - tasks);
}
