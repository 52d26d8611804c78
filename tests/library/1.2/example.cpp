// Calls every function that is new in release 1.2, and prints what comes back.

#include <iostream>
#include <ttt/engine.hpp>

namespace {

void print(const std::vector<std::array<std::uint64_t, 3>>& all) {
  for (const auto& [x_wins, o_wins, draws] : all)
    std::cout << x_wins << ',' << o_wins << ',' << draws << ' ';
  std::cout << '\n';
}

void judge(const ttt::Engine& engine) {
  std::vector<ttt::Mark> boards(24);
  boards[9] = boards[22] = ttt::Mark::x;
  boards[18] = ttt::Mark::o;
  const ttt::Attributes rules{{"board", "4x3"}, {"in_a_row", "3"}, {"gravity", "yes"}};
  print(engine.evaluate(rules, boards, {.games = 100, .seed = 7}));
  const ttt::BoardReader read = [](std::size_t board, std::span<ttt::Mark> marks) {
    marks[board] = ttt::Mark::x;  // The others start empty.
  };
  print(engine.evaluate({{"o_player", "block"}}, 2, read, {.games = 50, .each_move = true}));

  for (const ttt::RankedOpening& move : engine.ranked_openings({{"position", "a1 a2 b1"}})) {
    std::cout << move.opening.cell << ' ' << move.row << move.column << move.wins_at_once
              << move.loses_at_once << ' ' << move.share.value << ' ' << move.rank << '\n';
  }
}

void read_and_store(const ttt::Engine& engine) {
  int notes = 0;
  const auto note = [&](const std::string&) { ++notes; };
  const ttt::JobTable table{{"seed", "remark"}, {{"1", "a"}, {"2", "b"}}};
  ttt::Jobs jobs = ttt::parse_jobs(table, {{"margin", "5%"}}, note);
  jobs.push_back(ttt::parse_job(
      {{"seed", "3"}, {"games", "9"}, {"position", "X....."}, {"in_a_row", "2"}}, note));
  ttt::write_results("2.json", engine.play_all(jobs, ttt::Control().shard({2, 3})),
                     ttt::Shard{2, 3});
  std::optional<ttt::Shard> shard;
  const ttt::Interval lead = ttt::lead_of(ttt::read_results("2.json", shard)[0]);
  std::cout << notes << ' ' << shard.value_or(ttt::Shard()).index << ' ' << lead.low << ' '
            << lead.value << ' ' << lead.high << '\n';
}

}  // namespace

int main() {
  const ttt::Engine engine;
  judge(engine);
  read_and_store(engine);
}
