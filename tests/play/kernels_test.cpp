#include <bit>
#include <limits>

#include "base/text.hpp"
#include "random/lab_random.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/kernels.hpp"
#include "ttt/engine.hpp"

namespace ttt::test {
namespace {

constexpr std::uint64_t many_games = 10'000'000;

void check_known_answer(const TableRow& row) {
  const Range range{row.number("first_game"), row.number("first_game") + row.number("games")};
  const Job job{row.number("seed"), range.end, game_of(row.board())};
  for (const Target target : available_targets()) {
    CAPTURE(describe(job), target.name);
    CHECK(counts_of(Engine({.simd = std::string(target.name)}).play(job, range)) ==
          Counts{row.number("x_wins"), row.number("o_wins"), row.number("draws")});
  }
}

// Every kernel, and the lane kernel also with no horizon and with any: that at which a sample ends.
void check_board(const Board& start, std::uint64_t seed, Range range, pcg32& random) {
  const Game game = game_of(start);
  const Tally expected = check_kernels(game, seed, range);
  if (start.is_over()) return;
  CHECK(kernels_for(game).contains("scalar_shuffle"));
  for (const Target target : available_targets()) {
    for (const int horizon : {start.empty_count(), between(1, start.empty_count(), random)}) {
      CAPTURE(describe(game), seed, range.first, range.end, target.name, horizon);
      KernelContext context = tuned_kernels(game, target)->context();
      context.lengths.assign(10'000, start.size().cells() - start.empty_count() + horizon);
      for (const KernelSet all(context, target); const auto& kernel : all.kernels()) {
        if (kernel->name != "lane_labels") continue;
        const TaskList list = list_of(std::array{JobRange{{seed, range.end, game}, range}});
        kernel->play(list.open(), ignore_progress);
        CHECK(list.open().front().tally() == expected);
      }
    }
  }
}

Range random_range(std::uint32_t most_games, pcg32& random) {
  const std::uint64_t first = std::uint64_t{random()} << random(16);
  return {first, first + 1 + random(most_games)};
}

}  // namespace

TEST_CASE("every target gives the known answers", "[known]") {
  for (const TableRow& row : read_table("known-answers.tsv")) {
    if (row.number("games") < many_games) check_known_answer(row);
  }
}

TEST_CASE("every target gives the known answers of many games", "[release]") {
  for (const TableRow& row : read_table("known-answers.tsv")) {
    if (row.number("games") >= many_games) check_known_answer(row);
  }
}

TEST_CASE("the known games, move by move and on every target", "[known]") {
  pcg32 random(1);
  for (const TableRow& row : read_table("known-games.tsv")) {
    const Board start = row.board();
    const std::uint64_t game = row.number("game");
    const std::vector<int> cells = replay(game_of(start), row.number("seed"), game).cells;
    CHECK(join(cells, " ") == row.text("cells"));
    Board end = start;
    for (const int cell : cells) end.play(cell);
    CHECK(symbol(end.winner()) ==
          (row.text("winner") == "draw" ? '.' : row.text("winner").front()));
    check_board(start, row.number("seed"), {game, game + 1}, random);
  }
}

TEST_CASE("all 9! orders go through every kernel", "[release]") {
  const Batch batch = batch_from(0, 9);
  const std::shared_ptr<const KernelSet> kernels = tuned_kernels(Game());
  std::vector<int> seen(batch.product);
  Tally each_once;
  std::uint64_t games = 0;
  pcg32 words = Stream(1).from(0);
  for (std::uint32_t orders = 0; orders < batch.product; ++games) {
    std::uint32_t word = words();
    if (!batch.accepts(word) || seen[take_digit(word, static_cast<int>(batch.product))]++ > 0)
      continue;
    each_once += kernels->play(Board(), 1, {games, games + 1});
    ++orders;
  }
  CHECK(each_once.counts(Board()) == Counts{212256, 104544, 46080});
  check_kernels(Game(), 1, {0, games});
}

TEST_CASE("on 3x3 the kernels equal the reference, with ragged ends and rejected words", "[play]") {
  pcg32 random(2);
  for (int round = 0; round < 20; ++round) {
    check_board(Board(), random(), random_range(round < 10 ? 1100 : 40'000, random), random);
  }
  // Seed 1 has a rejected word at game 6258: just inside each end, and just outside.
  for (const Range range : {Range{6258, 9000}, {6259, 9000}, {3000, 6258}, {3000, 6259}}) {
    check_board(Board(), 1, range, random);
  }
}

TEST_CASE("the kernels equal the reference on boards of every size class", "[play]") {
  pcg32 random(3);
  for (const Size size : {Size{1, 1},
                          {1, 9},
                          {64, 1},
                          {2, 31},
                          {20, 3},
                          {4, 4},
                          {11, 3},
                          {8, 4},
                          {8, 8},
                          {5, 13},
                          {11, 23},
                          {16, 16},
                          {13, 20},
                          {64, 64}}) {
    const int longer = std::max(size.width, size.height);
    for (const int in_a_row : {1, 2, 3, 4, 5, 6, longer}) {
      if (in_a_row > longer) continue;
      const Board empty({size, in_a_row}, in_a_row % 2 == 0 ? random_turns(random) : Turns());
      const auto games = static_cast<std::uint32_t>(std::clamp(100'000 / size.cells(), 40, 400));
      // 253, 254, 256 and 257 empty cells are among these.
      for (const int marks : {0, 2, 3, between(1, size.cells(), random)}) {
        check_board(random_position(empty, marks, random), random(), random_range(games, random),
                    random);
      }
    }
  }
}

TEST_CASE("the kernels equal the reference on random boards and positions", "[play]") {
  pcg32 random(4);
  for (int round = 0; round < 200; ++round) {
    const Size size{between(1, 12, random), between(1, 12, random)};
    const Board empty({size, between(1, std::max(size.width, size.height), random)});
    check_board(random_position(empty, between(0, size.cells(), random), random), random(),
                random_range(300, random), random);
  }
}

TEST_CASE("the kernels equal the reference on any shape, with any turns", "[play]") {
  pcg32 random(9);
  for (int round = 0; round < 300; ++round) {
    const Board empty = random_empty_board(std::array{12, 32, 64, 64, 260, 700}[round % 6], random);
    if (empty.shape().has_gravity()) continue;
    const int marks = round % 5 < 2 ? 0 : between(0, empty.empty_count() / 3, random);
    check_board(random_position(empty, marks, random), random(),
                random_range(round % 6 < 4 ? 600 : 80, random), random);
  }
}

TEST_CASE("with other shapes and turns, every kernel gives the known answers", "[known]") {
  for (const TableRow& row : read_table("shape-answers.tsv")) {
    const Range range{row.number("first_game"), row.number("first_game") + row.number("games")};
    CHECK(check_kernels(row.game(), row.number("seed"), range).counts(row.board()) ==
          Counts{row.number("x_wins"), row.number("o_wins"), row.number("draws")});
  }
}

TEST_CASE("the known games with other shapes and turns", "[known]") {
  for (const TableRow& row : read_table("shape-games.tsv")) {
    CAPTURE(describe(row.game()));
    const std::uint64_t game = row.number("game");
    const auto [cells, winner] = replay(row.game(), row.number("seed"), game);
    CHECK(join(cells, " ") == row.text("cells"));
    CHECK(symbol(winner) == (row.text("winner") == "draw" ? '.' : row.text("winner").front()));
    check_kernels(row.game(), row.number("seed"), {game, game + 1});
  }
}

TEST_CASE("each game's ending is that of its replay", "[play]") {
  pcg32 random(10);
  for (int round = 0; round < 60; ++round) {
    const Board empty = random_empty_board(round % 2 == 0 ? 30 : 100, random);
    const Game game =
        game_of(random_position(empty, round % 3, random), round % 4 == 0 ? "block" : "");
    CAPTURE(describe(game));
    std::vector<std::uint16_t> expected;
    for (int index = 0; index < 100; ++index) {
      const auto [cells, winner] = replay(game, round, index);
      expected.push_back(static_cast<std::uint16_t>(winner == Mark::none ? 0 : cells.size()));
    }
    for (const Target target : available_targets())
      CHECK(tuned_kernels(game, target)->endings(game->start, round, 100, ignore_progress) ==
            expected);
  }
}

TEST_CASE("any split of a range adds up to the whole", "[play]") {
  pcg32 random(5);
  for (const Board& start : {Board(), Board({{5, 4}, 4})}) {
    const std::shared_ptr<const KernelSet> kernel_set = tuned_kernels(game_of(start));
    const auto play = [&](std::uint64_t seed, Range range) {
      return kernel_set->play(start, seed, range);
    };
    for (int round = 0; round < 8; ++round) {
      // On 3x3, long enough for the whole to take the long stride and its parts the short one.
      const Range whole = random_range(start == Board() ? 6'000'000 : 20'000, random);
      Tally sum;
      for (Range part{whole.first, whole.first}; part.end < whole.end;) {
        part = {part.end, part.end + 1 + random(static_cast<std::uint32_t>(whole.end - part.end))};
        sum += play(round, part);
      }
      CHECK(sum == play(round, whole));
    }
  }
}

TEST_CASE("the words in vector form are pcg32's", "[play]") {
  const Stream stream(6);
  for (const Range range : {Range{5, 3000}, {1ULL << 40, (1ULL << 40) + 2'200'001}}) {
    pcg32 words = stream.from(range.first);
    std::uint64_t odd = 0;
    for (std::uint64_t i = 0; i < range.size(); ++i) odd += std::popcount(words()) % 2;
    for (const Target target : available_targets()) {
      if (target.count_odd_words != nullptr) CHECK(target.count_odd_words(stream, range) == odd);
    }
  }
}

TEST_CASE("replaying a job's games adds up to its tally", "[play]") {
  constexpr std::uint64_t games = 300;
  for (const Game& game : {Game(), Game{{"rng", "lab"}}, game_of(board_at("X.../.O../...."))}) {
    Tally sum;
    for (std::uint64_t index = 0; index < games; ++index) {
      Board end = game->start;
      for (const int cell : replay(game, 617, index).cells) end.play(cell);
      REQUIRE(end.is_over());
      std::vector<std::uint64_t> wins_by_move(game->start.empty_count() - end.empty_count() + 1);
      wins_by_move.back() = end.winner() == Mark::none ? 0 : 1;
      sum.add(wins_by_move, 1);
    }
    CHECK(tally_of(Engine().play({617, games, game})) == sum);
  }
}

TEST_CASE("with the lab's generator, the tuned kernel equals the reference", "[play]") {
  const Game lab{{"rng", "lab"}};
  for (const Range range : {Range{0, 20'000}, {17'000, 19'000}}) {
    CHECK(play_on("", lab, 3056, range) == play_on("reference", lab, 3056, range));
  }
}

TEST_CASE("a finished position ends every game after no moves", "[play]") {
  const Board won = board_at("XX./OOO/X..");
  const Tally tally = play_on("", game_of(won), 1, {0, 1'000'000'000'000'000'000});
  CHECK(tally.counts(won) == Counts{0, 1'000'000'000'000'000'000, 0});
  CHECK(tally.lengths(won).size() == 1);
  const Board full = board_at("OXX/XXO/OOX");
  CHECK(play_on("", game_of(full), 1, {5, 12}).counts(full) == Counts{0, 0, 7});
}

TEST_CASE("each kernel takes the games that it is made for", "[play]") {
  using Names = std::set<std::string_view>;
  const auto takes = [](const Game& game, Names names, Names in_vectors) {
    if (has_vectors()) names.merge(in_vectors);
    CHECK(kernels_for(game) == names);
  };
  const Board late = board_at("XOXO/OXOX/..../....", 4);
  takes(Game(), {"lab_deck", "bit_sliced_3x3", "scalar_shuffle"},
        {"mixed_labels", "lane_labels", "bit_sliced_labels"});
  takes({{"rng", "lab"}}, {"lab_deck"}, {});
  takes(game_of(late), {"scalar_shuffle"}, {"mixed_labels", "lane_labels", "bit_sliced_labels"});
  takes(game_of({{15, 15}, 5}), {"scalar_shuffle"}, {"mixed_labels", "lane_labels"});
  takes(game_of({{7, 8}, 4}, "block"), {"scalar_bitboards"}, {"lane_bitboards"});
  takes(game_of(late, "win"), {"move_graph", "scalar_bitboards"}, {"lane_bitboards"});
  takes(game_of({{16, 20}, 5}, "win"), {"scalar_bitboards"}, {"lane_bitboards"});
  takes(game_of({{32, 17}, 5}, "win"), {"scalar_bitboards"}, {"lane_bitboards"});
  takes(game_of({{33, 17}, 5}, "win"), {"scalar_bitboards"}, {});
  takes(game_of({{4, 4, {4}}, 4, true}), {"scalar_windows"}, {"lane_bitboards"});
  takes(game_of({{9, 9, {9}}, 4}, "win"), {"scalar_windows"}, {});
  takes({{"board", "20x20"}, {"in_a_row", "4"}, {"gravity", "yes"}}, {"scalar_bitboards"},
        {"lane_bitboards"});
  takes(game_of({{4, 3}, 3}, "perfect"), {"move_graph", "scalar_bitboards"}, {});
  takes(game_of(late, "perfect"), {"move_graph", "scalar_bitboards"}, {});
}

TEST_CASE("rules are tuned once, when all their positions together have games enough", "[play]") {
  KernelCache kernel_cache(find_target());
  pcg32 random(6);
  const auto kernels_after = [&](double games) {
    return kernel_cache.of(game_of(random_position(Board({{40, 40}, 5}), 6, random))->rules, games);
  };
  CHECK(kernels_after(40)->context().lengths.empty());
  const std::shared_ptr<const KernelSet> tuned = kernels_after(40);
  CHECK_FALSE(tuned->context().lengths.empty());
  CHECK(kernels_after(1'000'000) == tuned);
}

TEST_CASE("a graph is built only for games enough, in one job or in many", "[play]") {
  KernelCache kernel_cache(find_target());
  const auto kernel_for = [&](const std::string& position, std::uint64_t games) {
    const Game game = game_of(board_at(position), "perfect");
    return kernel_cache.of(game->rules, static_cast<double>(games))
        ->cheapest({game->start.view(), games})
        .kernel->name;
  };
  CHECK(kernel_for("XOXO/OX../..../....", 10) == "scalar_bitboards");
  CHECK(kernel_for("XOXO/OX../..../....", 1'000'000) == "move_graph");
  int jobs = 0;
  while (jobs < 10'000 && kernel_for("X../.../...", 10) != "move_graph") ++jobs;
  CHECK(jobs > 2);
  CHECK(jobs < 10'000);
}

TEST_CASE("every kernel plays a run of tasks from many starts as the reference does", "[play]") {
  pcg32 random(7);
  for (int round = 0; round < 200; ++round) {
    const int longest = round % 20 == 0 ? 18 : 3 + round % 7;
    const Size size{between(2, longest, random), between(2, longest, random)};
    const Shape flat(size, between(2, std::min(std::max(size.width, size.height), 5), random),
                     round % 3 == 1);
    const Board empty(round % 5 < 3 ? flat : random_shape(size.cells(), random),
                      round < 100 ? Turns() : random_turns(random));
    const std::string x_player = round % 4 == 1 ? random_player(size.cells() <= 12, random) : "";
    std::vector<JobRange> tasks;
    for (int left = between(2, 10'000 / (size.cells() + 30), random); left > 0; --left) {
      const Game game =
          !tasks.empty() && random(4) == 0
              ? tasks.back().first.game
              : game_of(random_position(empty, between(0, size.cells() / 2, random), random),
                        x_player);
      const Range range = random_range(random(20) == 0 ? 100 : 3, random);
      tasks.push_back({{random(), range.end, game}, range});
    }
    check_kernels(tasks);
  }
}

TEST_CASE("the screen passes just the boards that are legal and open", "[play]") {
  pcg32 random(8);
  for (int round = 0; round < 250; ++round) {
    const int longest = round % 25 == 0 ? 64 : 9;
    const Size size{between(1, longest, random), between(1, longest, random)};
    const Shape flat(size, between(1, std::max(size.width, size.height), random), round % 2 == 0);
    const Rules rules =
        round < 100 ? Rules{flat} : Rules{random_shape(size.cells(), random), random_turns(random)};
    const std::optional<BoardScreen> screen = BoardScreen::of(rules);
    REQUIRE((screen || !rules.shape.is_flat_grid()));
    if (!screen) continue;
    const int cells = rules.shape.cells();
    std::vector<Mark> all;
    std::vector<int> expected(1 + 2000 / cells);
    for (int& empty_cells : expected) {
      std::vector marks =
          random_position(rules.set_up(), between(0, cells, random), random).marks();
      for (int slips = between(0, 2, random); slips > 0; --slips)
        marks[random(cells)] = static_cast<Mark>(random(4));
      all.insert(all.end(), marks.begin(), marks.end());
      try {
        const Board board = rules.set_up(marks);
        empty_cells = board.is_over() ? 0 : board.empty_count();
      } catch (const Error&) {
        empty_cells = 0;
      }
    }
    all.resize(all.size() + TaskList::padding(rules), Mark::x);
    for (const Target target : available_targets()) {
      if (!has_vectors(target)) continue;
      CAPTURE(target.name, shape_text(rules.shape), choices_text(rules));
      std::vector<int> found(expected.size());
      target.count_empty_cells(*screen, all.data(), found);
      CHECK(found == expected);
    }
  }
}

#ifdef __GLIBC__
TEST_CASE("the lab generator is glibc's", "[play]") {
  for (const std::uint32_t seed : {0U, 1U, 3056U, 0x7fffffffU, 0x80000000U, 0xffffffffU}) {
    LabRandom ours(seed);
    std::srand(seed);
    for (int call = 0; call < 500; ++call) {
      REQUIRE(ours() == static_cast<std::uint32_t>(std::rand()));  // NOLINT(concurrency-mt-unsafe)
    }
  }
}
#endif

}  // namespace ttt::test
