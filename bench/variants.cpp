#include "variants.hpp"

#include <algorithm>

#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "run/thread_runner.hpp"

namespace ttt::bench {
namespace {

void list_windows(Attributes& attributes) {
  std::string sets;
  Game(attributes)->rules.shape.for_each_window([&](Window window) {
    sets += join(window, " ") + '/';
  });
  attributes["lines"] = sets;
  attributes.erase("in_a_row");
}

void add_setting(std::string_view setting, Attributes& attributes) {
  const std::vector<std::string_view> players = split(setting, '_');
  if (setting == "listed") {
    list_windows(attributes);
  } else if (find_attribute(setting) != nullptr) {
    attributes.emplace(setting, "yes");
  } else if (players.size() == 2) {
    attributes.emplace("x_player", players.front());
    attributes.emplace("o_player", players.back());
  } else {
    attributes.emplace("turns", setting);
  }
}

}  // namespace

Game variant_named(std::string_view name) {
  const std::vector<std::string_view> parts = split(name, '+');
  const std::vector<std::string_view> shape = split(parts.front(), 'k');
  Attributes attributes;
  attributes.emplace("board", shape.front());
  attributes.emplace("in_a_row", split(shape.back(), 'g').front());
  attributes.emplace("gravity", shape.back().ends_with('g') ? "yes" : "no");
  for (const std::string_view setting : std::span(parts).subspan(1))
    add_setting(setting, attributes);
  return Game(attributes);
}

ChunkPlayer::ChunkPlayer(Game game, const Kernel& kernel, const Cost& cost)
    : game_(std::move(game)), kernel_(kernel) {
  const auto wanted = static_cast<std::uint64_t>(1e9 * ThreadRunner::chunk_seconds / cost.game_ns);
  games_each_ = std::max<std::uint64_t>(wanted / cost.fewest_games, 1) * cost.fewest_games;
}

std::uint64_t ChunkPlayer::play_chunk() {
  const Board& start = game_->start;
  TaskList list(game_->rules, 1, start.empty_count());
  list.add(list.copy_of(start.view()), 42, {played_.games(), played_.games() + games_each_});
  kernel_.play(list.open(), ignore_progress);
  played_ += list.open().front().tally();
  return games_each_;
}

double ChunkPlayer::time_chunk() {
  const Stopwatch watch;
  const auto games = static_cast<double>(play_chunk());
  return 1e9 * watch.seconds() / games;
}

}  // namespace ttt::bench
