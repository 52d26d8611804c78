#include "commands/commands.hpp"

#include <array>

namespace ttt::cli {
namespace {

constexpr auto command_table = std::to_array<Command>({
    {.name = "",
     .operands = " [FILE]",
     .files = {0, 1},
     .summary =
         "Plays random tic-tac-toe, and counts how the games end. Each line of FILE is a job:\n"
         "a seed and a number of games. FILE is ttt1.txt by default; - is standard input",
     .options = "seed games margin GAME STREAM format output stats plot threads "
                "simd device progress checkpoint checkpoint-every time-limit shard",
     .examples = "  ttt-par --threads 16 ttt1.txt\n"
                 "  ttt-par --rng lab ttt1.txt\n"
                 "  ttt-par --seed 42 --games 1e9 --stats\n"
                 "  ttt-par --seed 1 --margin 0.1% --board 15x15 --in-a-row 5\n"
                 "  ttt-par --seed 1 --games 1e6 --board 7x6 -k 4 --gravity --x-player block\n"
                 "  ttt-par ttt1.txt --checkpoint run.json --output result.csv\n",
     .run = run_play},
    {.name = "exact",
     .operands = " [FILE]",
     .files = {0, 1},
     .summary = "Works out the exact chances of a small variant, or of each one in a job file",
     .options = "GAME format output explain plot threads",
     .examples = "  ttt-par exact --explain\n"
                 "  ttt-par exact --board 4x4 --in-a-row 4\n"
                 "  ttt-par exact --position X../.O./... --o-player perfect:90%\n"
                 "  printf 'board,k\\n4x3,3\\n4x4,4\\n' | ttt-par exact -\n",
     .run = run_exact},
    {.name = "replay",
     .summary = "Shows one game of a job move by move, or lists many",
     .options = "seed games index only GAME STREAM format output threads progress",
     .examples = "  ttt-par replay --seed 42 --index 7\n"
                 "  ttt-par replay --seed 3056 --index 0 --rng lab\n"
                 "  ttt-par replay --seed 42 --games 1e4 --only draw --output draws.csv\n",
     .run = run_replay},
    {.name = "openings",
     .summary = "Gives the chances after each possible next move, and ranks the moves",
     .options = "seed games margin GAME format output plot threads simd device progress",
     .examples =
         "  ttt-par openings\n"
         "  ttt-par openings --board 7x7 --in-a-row 4 --seed 1 --games 1e5 --plot map.svg\n",
     .run = run_openings},
    {.name = "check",
     .operands = " REPORT...",
     .files = {.least = 1},
     .summary = "Says whether a correct lab program could have printed each report",
     .options = "jobs format output",
     .examples = "  ttt-par --rng lab ttt1.txt | tee report.txt | ttt-par check -\n"
                 "  ttt-par check --jobs ttt1.txt report.txt --output marks.csv\n",
     .run = run_check},
    {.name = "merge",
     .operands = " RESULT...",
     .files = {.least = 1},
     .summary = "Joins shards into the result of the whole run, or prints or plots a stored result",
     .options = "format output stats plot",
     .examples = "  ttt-par ttt1.txt --shard 1/2 --output part-1.json\n"
                 "  ttt-par ttt1.txt --shard 2/2 --output part-2.json\n"
                 "  ttt-par merge part-*.json --stats\n",
     .run = run_merge},
    {.name = "verify",
     .operands = " RESULT",
     .files = {1, 1},
     .summary = "Plays the games of a JSON or CSV result again, and compares every count",
     .options = "threads simd device progress",
     .examples = "  ttt-par ttt1.txt --output result.json\n"
                 "  ttt-par verify result.json\n",
     .run = run_verify},
    {.name = "bench",
     .operands = " [--compare RESULT...]",
     .files = {},
     .summary = "Measures this machine's speed and scaling, and checks the answers",
     .options = "games GAME format output plot threads simd device progress duration "
                "games-per-thread bind runs label compare",
     .examples = "  ttt-par bench --threads 1,6,12 --duration 0.1 --runs 3 --label ours -o a.json\n"
                 "  ttt-par bench --games 1e5 --board 7x7 --in-a-row 4 --output b.json\n"
                 "  ttt-par bench --compare a.json b.json --plot compared.svg\n",
     .run = run_bench},
});

}  // namespace

std::span<const Command> all_commands() { return command_table; }

}  // namespace ttt::cli
