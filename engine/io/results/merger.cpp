#include "io/results/merger.hpp"

#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"

namespace ttt {
namespace {

void check_finished(const Result& part) {
  for (std::size_t i = 0; i < part.jobs.size(); ++i) {
    if (part.unplayed(i).size() == 0) continue;
    throw bad_input("is unfinished: job {} lacks {}; resume it with --checkpoint", i + 1,
                    plural(part.unplayed(i).size(), "game"));
  }
}

}  // namespace

void Merger::add(const std::string& name, Result part) {
  const Shard shard = part.shard.value_or(Shard{});
  at_place(name, [&] {
    check_finished(part);
    if (parts_ > 0) check_same_run(part);
    if (const auto [earlier, is_new] = name_of_part_.emplace(shard.index, name); !is_new) {
      throw bad_input("repeats part {}, as {} does; give each part once", shard_text(shard),
                      earlier->second);
    }
  });
  if (parts_ == 0) {
    parts_ = shard.count;
    first_name_ = name;
    sum_ = {std::nullopt, std::move(part.jobs), std::move(part.tallies)};
    return;
  }
  for (std::size_t i = 0; i < sum_.jobs.size(); ++i) sum_.tallies[i] += part.tallies[i];
}

void Merger::check_same_run(const Result& part) const {
  if (part.jobs.size() != sum_.jobs.size()) {
    throw bad_input("is from another run: it has {}, and {} has {}",
                    plural(part.jobs.size(), "job"), first_name_, sum_.jobs.size());
  }
  for (std::size_t i = 0; i < part.jobs.size(); ++i) {
    if (part.jobs[i].plays_as(sum_.jobs[i]) && part.jobs[i].games == sum_.jobs[i].games) continue;
    throw bad_input("is from another run: its job {} is ({}), and in {} it is ({})", i + 1,
                    describe(part.jobs[i]), first_name_, describe(sum_.jobs[i]));
  }
  if (const Shard shard = part.shard.value_or(Shard{}); shard.count != parts_) {
    throw bad_input("is part {}, but {} is one of {}: parts of two splits overlap or leave gaps",
                    shard_text(shard), first_name_, parts_);
  }
}

Result Merger::whole() && {
  constexpr std::size_t most_named = 20;
  const std::uint64_t missing = parts_ - name_of_part_.size();
  if (missing == 0) return std::move(sum_);
  std::vector<std::string> named;
  for (std::uint64_t index = 1; index <= parts_ && named.size() < most_named; ++index) {
    if (!name_of_part_.contains(index)) named.push_back(shard_text({index, parts_}));
  }
  throw bad_input("{} missing: {}{}; play each with --shard, and give all {}",
                  plural(missing, "part"), join(named, ", "), missing > most_named ? ", ..." : "",
                  parts_);
}

}  // namespace ttt
