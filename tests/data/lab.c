/* A right solution of the lab, for the manual's recipe to mark. */
#include <stdio.h>
#include <stdlib.h>

/* 0 if X wins, 1 if O does, and 2 for a draw. */
static int play(void) {
  static const int lines[] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};
  int marks[2] = {0, 0};
  for (int move = 0; move < 9; ++move) {
    int cell;
    do cell = 1 << rand() % 9; while (cell & (marks[0] | marks[1]));
    marks[move % 2] |= cell;
    for (int i = 0; i < 8; ++i)
      if ((marks[move % 2] & lines[i]) == lines[i]) return move % 2;
  }
  return 2;
}

int main(void) {
  FILE* jobs = fopen("ttt1.txt", "r");
  short seed;
  int games;
  while (jobs && fscanf(jobs, "%hd %d", &seed, &games) == 2) {
    int counts[3] = {0, 0, 0};
    srand(seed);
    for (int game = 0; game < games; ++game) ++counts[play()];
    counts[2] = games - counts[0] - counts[1];
    printf("Seed: %d, number of simulations: %d\n", seed, games);
    printf("X player wins: %d, %.3f%%\n", counts[0], 100.0 * counts[0] / games);
    printf("O player wins: %d, %.3f%%\n", counts[1], 100.0 * counts[1] / games);
    printf("Draws: %d, %.3f%%\n\n", counts[2], 100.0 * counts[2] / games);
  }
  return 0;
}
