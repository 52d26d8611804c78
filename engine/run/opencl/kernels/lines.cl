// The marks of a flat grid, for shuffle.cl. Each side has a bit mask for every row, column and
// diagonal, so a move looks at four masks.
//
// The board lies on its long side: a card is `row * ROW_STEP + column`. A row's mask has a bit for
// each column, and all the others, which cross the rows, have a bit for each row. The host defines
// ROW_STEP, and RowMask and CrossMask as the smallest types that will do.

#define COLUMNS (WIDTH > HEIGHT ? WIDTH : HEIGHT)
#define ROWS (WIDTH > HEIGHT ? HEIGHT : WIDTH)
#define DIAGONALS (COLUMNS + ROWS - 1)

typedef WORD_OF(RowMask) RowWord;
typedef WORD_OF(CrossMask) CrossWord;
#define ROW_WORDS WORDS(RowMask, 2 * ROWS)
#define CROSS_WORDS WORDS(CrossMask, 2 * (COLUMNS + 2 * DIAGONALS))

typedef struct {
  local RowWord* rows;
  local CrossWord* crosses;
  uint stride;
} Marks;

#define DECLARE_MARKS(name, games, own)                    \
  local RowWord name##_rows[ROW_WORDS * (games)];          \
  local CrossWord name##_crosses[CROSS_WORDS * (games)];   \
  const Marks name = {name##_rows + (own), name##_crosses + (own), games}

static void clear(Marks marks) {
  for (uint i = 0; i < ROW_WORDS * PER_WORD(RowMask); ++i) {
    AT(RowMask, marks.rows, marks.stride, i) = 0;
  }
  for (uint i = 0; i < CROSS_WORDS * PER_WORD(CrossMask); ++i) {
    AT(CrossMask, marks.crosses, marks.stride, i) = 0;
  }
}

static void copy(Marks from, Marks to) {
  UNROLL for (uint i = 0; i < ROW_WORDS; ++i) to.rows[i * to.stride] = from.rows[i * from.stride];
  UNROLL for (uint i = 0; i < CROSS_WORDS; ++i) {
    to.crosses[i * to.stride] = from.crosses[i * from.stride];
  }
}

static uint card_of(uint cell) {
  const uint row = cell / WIDTH, column = cell % WIDTH;
  return WIDTH == COLUMNS ? row * ROW_STEP + column : column * ROW_STEP + row;
}

static CrossMask mark_cross(Marks marks, uint line, uint side, uint row) {
  CrossMask mask = AT(CrossMask, marks.crosses, marks.stride, 2 * line + side) |= (CrossMask)1 << row;
  KEEP_RUNS(mask, 1)
  return mask;
}

// Returns whether the side now has a line through the card's cell.
static bool mark(Marks marks, uint card, uint side, global const uint* rules) {
  const uint row = card / ROW_STEP;
  const uint column = card % ROW_STEP;
  RowMask runs = AT(RowMask, marks.rows, marks.stride, 2 * row + side) |= (RowMask)1 << column;
  KEEP_RUNS(runs, 1)
  if (IN_A_ROW > ROWS) return runs != 0;
  const uint rising = COLUMNS + column + row;
  const uint falling = COLUMNS + DIAGONALS + column + ROWS - 1 - row;
  return (runs | mark_cross(marks, column, side, row) | mark_cross(marks, rising, side, row) |
          mark_cross(marks, falling, side, row)) != 0;
}
