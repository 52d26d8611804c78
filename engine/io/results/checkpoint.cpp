#include "io/results/checkpoint.hpp"

#include <filesystem>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/files/paths.hpp"

namespace ttt {
namespace {

namespace fs = std::filesystem;

std::string plain_file(const std::string& path) {
  std::error_code error;
  if (path == "-" || descriptor_named(path) ||
      (fs::exists(path, error) && !fs::is_regular_file(path, error))) {
    throw bad_input("{}: a checkpoint must be a plain file, to be read again", printable(path));
  }
  return path;
}

std::string part_text(std::optional<Shard> shard) {
  return shard ? "shard " + shard_text(*shard) : "a whole run";
}

void check_continues(const Result& saved, const Result& wanted) {
  constexpr std::string_view way_out = "repeat its command, or name another checkpoint";
  if (saved.shard != wanted.shard) {
    throw bad_input("is for {}, and this is {}; {}", part_text(saved.shard),
                    part_text(wanted.shard), way_out);
  }
  if (saved.jobs.size() > wanted.jobs.size()) {
    throw bad_input("is for other jobs: it holds {}, and this run has {}; {}", saved.jobs.size(),
                    wanted.jobs.size(), way_out);
  }
  for (std::size_t i = 0; i < saved.jobs.size(); ++i) {
    const Job& was = saved.jobs[i];
    const Job& is = wanted.jobs[i];
    if (!was.plays_as(is)) {
      throw bad_input("is for other jobs: its job {} is ({}), not ({}); {}", i + 1, describe(was),
                      describe(is), way_out);
    }
    if (wanted.shard && was.games != is.games) {
      throw bad_input("its job {} has {} games, not {}, and another count moves every shard; {}",
                      i + 1, was.games, is.games, way_out);
    }
    if (saved.tallies[i].games() > is.games) {
      throw bad_input("its job {} has played {} games, more than {}; ask for as many or more",
                      i + 1, saved.tallies[i].games(), is.games);
    }
  }
}

}  // namespace

Checkpoint::Checkpoint(const std::string& path) : path_(plain_file(path)), lock_(path_) {}

void Checkpoint::resume(Result& result) const {
  std::error_code error;
  if (!fs::exists(path_, error) && !error) return;
  Input input(path_);
  Result saved = read_result(input);
  at_place(input.name(), [&] { check_continues(saved, result); });
  result.tallies = std::move(saved.tallies);
  result.tallies.resize(result.jobs.size());
}

void Checkpoint::save(const Result& result) const {
  Output output(path_);
  write_result(result, output);
  output.commit();
}

}  // namespace ttt
