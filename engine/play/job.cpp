#include "play/job.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "random/stream.hpp"

namespace ttt {
namespace {

std::uint64_t most_games_on(const Board& start) {
  constexpr std::uint64_t most_words = 1'000'000'000'000'000'000;
  return most_words / std::max<std::size_t>(batches_for(start.empty_count()).size(), 1);
}

}  // namespace

Rng parse_rng(std::string_view text) {
  for (const Rng rng : {Rng::pcg, Rng::lab}) {
    if (lower_case(text) == rng_name(rng)) return rng;
  }
  throw bad_input("the generator {} is unknown; choose pcg or lab", quote(text));
}

std::string_view rng_name(Rng rng) { return rng == Rng::lab ? "lab" : "pcg"; }

Game::Game(Board start, Rng rng)
    : start_(std::move(start)), rng_(rng), most_games_(most_games_on(start_)) {
  if (rng == Rng::lab && !start_.is_lab_board()) {
    throw bad_input("the lab generator plays only the empty 3x3 board with 3 in a row; use pcg");
  }
}

std::shared_ptr<const Game> make_game(const GameChoice& choice) {
  const Size size = choice.position ? choice.position->size : choice.size.value_or(Size{});
  if (choice.size && *choice.size != size) {
    throw bad_input("the position is {}, but the board is {}", size_text(size),
                    size_text(*choice.size));
  }
  if (!choice.in_a_row && size != Size{}) {
    throw bad_input("a {} board needs the number in a row that wins: --in-a-row K, or in_a_row",
                    size_text(size));
  }
  const int in_a_row = choice.in_a_row.value_or(3);
  return std::make_shared<const Game>(
      choice.position ? Board(size, in_a_row, choice.position->marks) : Board(size, in_a_row),
      choice.rng.value_or(Rng::pcg));
}

const std::shared_ptr<const Game>& GamePool::get(const GameChoice& choice) {
  auto known = games_.find(choice);
  if (known == games_.end()) known = games_.emplace(choice, make_game(choice)).first;
  return known->second;
}

Job make_job(std::shared_ptr<const Game> game, std::uint64_t seed, std::uint64_t games) {
  if (games > game->most_games()) {
    throw bad_input("{} games are too many; a job on this board has at most {}", games,
                    game->most_games());
  }
  if (game->rng() == Rng::lab && seed > std::numeric_limits<std::uint32_t>::max()) {
    throw bad_input("the seed {} is too large for the lab generator, whose seeds are below 2^32",
                    seed);
  }
  return {std::move(game), seed, games};
}

std::string describe(const Job& job) {
  const Board& start = job.start();
  return fmt::format("seed {}, {} on {}, {} in a row{}{}", job.seed, plural(job.games, "game"),
                     size_text(start.size()), start.in_a_row(),
                     start.is_empty() ? "" : ", from " + quote(position_text(start)),
                     job.game->rng() == Rng::lab ? ", with the lab generator" : "");
}

}  // namespace ttt
