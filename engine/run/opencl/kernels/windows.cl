// The marks of any shape, for shuffle.cl. Each side has a bit for each cell, and a move tests the
// windows through its cell.
//
// The first CELLS + 1 of `rules` say where each cell's terms begin among them. A term is two numbers:
// twice the place of a word, plus 1 if it is its window's last term, and the window's bits in that word.

#define MARK_WORDS (2 * ((CELLS + 31) / 32))

typedef struct {
  local uint* words;
  uint stride;
} Marks;

#define DECLARE_MARKS(name, games, own)          \
  local uint name##_words[MARK_WORDS * (games)]; \
  const Marks name = {name##_words + (own), games}

static void clear(Marks marks) {
  for (uint i = 0; i < MARK_WORDS; ++i) marks.words[i * marks.stride] = 0;
}

static void copy(Marks from, Marks to) {
  UNROLL for (uint i = 0; i < MARK_WORDS; ++i) to.words[i * to.stride] = from.words[i * from.stride];
}

static uint card_of(uint cell) { return cell; }

// Returns whether the side now has a line through the cell.
static bool mark(Marks marks, uint cell, uint side, global const uint* rules) {
  marks.words[(cell / 32 * 2 + side) * marks.stride] |= 1U << cell % 32;
  bool has_line = false;
  uint lacking = 0;
  for (uint term = rules[cell], end = rules[cell + 1]; term < end; term += 2) {
    const uint place = rules[term];
    lacking |= rules[term + 1] & ~marks.words[(place / 2 * 2 + side) * marks.stride];
    if (place % 2 == 0) continue;
    has_line |= lacking == 0;
    lacking = 0;
  }
  return has_line;
}
