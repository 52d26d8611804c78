// Calls every function that release 1.1 declares, and prints what comes back.

#include <fstream>
#include <iostream>
#include <ttt/engine.hpp>

namespace {

void print(const ttt::Interval& interval) {
  std::cout << interval.low << ' ' << interval.value << ' ' << interval.high << '\n';
}

void play_and_store(const ttt::Engine& engine) {
  std::ofstream("jobs.csv") << "seed,games,remark\n1,3000,a\n2,100,b\n";
  int notes = 0;
  const ttt::Jobs jobs =
      ttt::read_jobs("jobs.csv", {{"x_player", "win"}}, [&](const std::string&) { ++notes; });
  double total = 0;
  ttt::Control control;
  control.on_progress([&](const ttt::Progress& progress) { total = progress.total; })
      .cancel_if([] { return false; })
      .on_failed_save([](const ttt::Error& error) { std::cout << error.what(); })
      .on_note([](const std::string&) {});
  ttt::write_results("1.json", engine.play_all(jobs, control.shard({1, 2})), ttt::Shard{1, 2});
  engine.play_each(jobs, [](const ttt::Result&) {}, control.shard({2, 2}).checkpoint("2.json"));
  std::cout << notes << ' ' << total << ' ' << ttt::read_results("2.json")[0].range.first << '\n';

  const ttt::Result result = ttt::merge_results({"2.json", "1.json"})[0];
  std::cout << ttt::report(result) << (result == engine.play(jobs[0])) << '\n';
  print(ttt::share_of(result.draws, result.job.games));
  print(ttt::mean_length_of(result));
}

void analyse(const ttt::Engine& engine) {
  const ttt::Game game{{"position", "X../.O./..."}, {"o_player", "block:50%"}};
  const ttt::Chances chances = engine.exact(game);
  for (const ttt::Fraction& fraction : {chances.x_wins(), chances.o_wins(), chances.draws(),
                                        chances.mean_length(), chances.lengths().back()})
    std::cout << fraction.text() << '\n';
  std::cout << engine.openings(game)[0].game.attributes().at("position") << '\n';

  const ttt::Job job = ttt::parse_job(
      {{"seed", "1"}, {"games", "900"}, {"board", "7x6"}, {"in_a_row", "4"}, {"gravity", "yes"}});
  const ttt::Result none;
  std::cout << engine.openings(job.game, 2, 500)[3].played.value_or(none).x_wins << ' '
            << engine.play(job, {100, 200}).o_wins << ' '
            << ttt::replay(job.game, 1, 5).cells.back() << '\n';
  engine.replay_each(job, {0, 900}, ttt::Mark::none, [](const ttt::Replays& games) {
    for (const std::uint64_t index : games.indices) std::cout << index << '\n';
  });
}

}  // namespace

int main() {
  const ttt::Engine engine({.threads = 1, .simd = "scalar"});
  std::cout << engine.threads() << engine.simd() << engine.device() << '\n';
  play_and_store(engine);
  analyse(engine);
  try {
    std::cout << engine.play({1, 1'000'000}, ttt::Control().cancel_if([] { return true; })).draws;
  } catch (const ttt::Cancelled&) {
    std::cout << "cancelled\n";
  }
}
