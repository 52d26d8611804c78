// What all device kernels share: the stream of docs/stream.md, each thread's games, and the tally.
// The kernels are OpenCL 1.2, and are built as one source for each set of rules. The host defines:
//   CELLS, WIDTH, HEIGHT, IN_A_ROW  the rules, with GRAVITY, HAS_AIMS and ALTERNATE as 0 or 1
//   MOVERS                          who makes each move, 0 for X and 1 for O, as initialisers
//   GROUP, SHUFFLE_GROUP            the most threads in a work-group, of most kernels and of shuffle.cl
//   EMPTY_BATCHES                   the batches of the empty board, as initialisers

#define UNROLL _Pragma("unroll")
#define PCG_MULTIPLIER 6364136223846793005UL
#define GOLDEN_GAMMA 0x9e3779b97f4a7c15UL

constant uchar movers[] = {MOVERS};

// When so many marks are on the board. XO needs no look into memory.
static uint mover_at(uint marks) { return ALTERNATE ? marks % 2 : movers[marks]; }

// Consecutive games of one job, for the work-groups from `first_group` to the next task's. Each of
// their threads plays `games_each`. Its start position is among the launch's marks and batches.
typedef struct {
  ulong key_a, key_b, first_game, end_game, games_each;
  ulong first_group, first_mark, first_batch, words_per_game;
} Task;

// Consecutive moves whose digits all come from one word.
typedef struct {
  uint first_move, end_move, product, threshold;
} Batch;

// Every kernel takes these. `tallies` has CELLS + 1 counters for each task: the draws, and then
// the games with a line at each move. `marks` has 0 for an empty cell, 1 for X and 2 for O. `rules`
// has what the kernel is not built for: the players of choices.cl, or the windows of windows.cl.
#define PARAMETERS                                                                        \
  global const Task *tasks, uint task_count, global uint *tallies, global const uchar *marks, \
      global const Batch *batches, global const uint *rules

// The SplitMix64 finaliser.
static ulong mix_bits(ulong x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9UL;
  x = (x ^ x >> 27) * 0x94d049bb133111ebUL;
  return x ^ x >> 31;
}

// PCG's XSH RR. OpenCL rotates to the left.
static uint word_of(ulong state) {
  return rotate((uint)((state ^ state >> 18) >> 27), 32 - (uint)(state >> 59));
}

static ulong next_state(ulong state, ulong increment) { return state * PCG_MULTIPLIER + increment; }

typedef struct {
  ulong multiplier, increment;
} Leap;

// Many of the generator's steps in one, by repeated squaring.
static Leap leap_of(ulong steps, ulong increment) {
  Leap leap = {1, 0};
  for (ulong multiplier = PCG_MULTIPLIER; steps != 0; steps >>= 1) {
    if ((steps & 1) != 0) {
      leap.multiplier *= multiplier;
      leap.increment = leap.increment * multiplier + increment;
    }
    increment *= multiplier + 1;
    multiplier *= multiplier;
  }
  return leap;
}

static ulong take_leap(Leap leap, ulong state) { return state * leap.multiplier + leap.increment; }

// What stands in for word `index` when its batch rejects it. Rare, so it is kept out of the loops.
static OUT_OF_LINE uint replacement(global const Task* task, ulong index, uint product,
                                    uint threshold) {
  const ulong increment = mix_bits(task->key_b + index * GOLDEN_GAMMA) << 1 | 1;
  ulong state = next_state(mix_bits(task->key_a + index * GOLDEN_GAMMA) + increment, increment);
  while (word_of(state) * product < threshold) state = next_state(state, increment);
  return word_of(state);
}

// One thread's games.
typedef struct {
  global const Task* task;
  ulong first_word;  // Its index in the stream,
  ulong state;       // and the generator's state there.
  ulong increment;
  uint games;
} Share;

static Share own_share(global const Task* tasks, uint task_count) {
  uint low = 0;
  for (uint high = task_count; high - low > 1;) {
    const uint middle = (low + high) / 2;
    if (tasks[middle].first_group <= get_group_id(0)) {
      low = middle;
    } else {
      high = middle;
    }
  }
  global const Task* const task = tasks + low;
  const ulong thread = (get_group_id(0) - task->first_group) * get_local_size(0) + get_local_id(0);
  const ulong game = min(task->first_game + thread * task->games_each, task->end_game);
  const ulong first_word = game * task->words_per_game;
  const ulong increment = task->key_b << 1 | 1;
  const ulong seeded = next_state(task->key_a + increment, increment);
  const Share share = {task, first_word, take_leap(leap_of(first_word, increment), seeded),
                       increment, (uint)min(task->end_game - game, task->games_each)};
  return share;
}

// The word for a batch, from the generator's `state` at the share's word number `number`.
static uint accepted_word(const Share* share, ulong state, uint number, Batch batch) {
  const uint word = word_of(state);
  if (word * batch.product >= batch.threshold) return word;
  return replacement(share->task, share->first_word + number, batch.product, batch.threshold);
}

// Takes the next digit, uniform below `range`, out of `word`.
static uint take_digit(uint* word, uint range) {
  const ulong scaled = (ulong)*word * range;
  *word = (uint)scaled;
  return (uint)(scaled >> 32);
}

// A work-group counts in local memory, and adds to its task's tally once.
static void start_counting(local uint* ended) {
  for (uint i = get_local_id(0); i <= CELLS; i += get_local_size(0)) ended[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
}

static void finish_counting(local const uint* ended, global uint* tallies, uint task) {
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = get_local_id(0); i <= CELLS; i += get_local_size(0)) {
    if (ended[i] != 0) atomic_add(&tallies[task * (CELLS + 1) + i], ended[i]);
  }
}

// An array that is indexed by a random number must be in local memory, with each thread in a bank
// of its own. So items are packed into words, and a thread's words lie `stride` threads apart.
#define PER_WORD(Item) (sizeof(Item) < 4 ? 4 / (uint)sizeof(Item) : 1)
#define WORDS(Item, count) (((count) + PER_WORD(Item) - 1) / PER_WORD(Item))
#define WORD_OF(Item) struct __attribute__((aligned(4))) { Item item[PER_WORD(Item)]; }
#define AT(Item, words, stride, i) \
  (words)[(i) / PER_WORD(Item) * (stride)].item[(i) % PER_WORD(Item)]

// Keeps the `bits` that start IN_A_ROW of them, `step` apart, by doubling the length of the runs.
#define KEEP_RUNS(bits, step)                                                           \
  {                                                                                     \
    uint length = 1;                                                                    \
    UNROLL for (; 2 * length <= IN_A_ROW; length *= 2) bits &= bits >> length * (step); \
    bits &= bits >> (IN_A_ROW - length) * (step);                                       \
  }
