#include "marking/luck.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "analysis/fit.hpp"
#include "base/text.hpp"
#include "marking/mistakes.hpp"
#include "ttt/engine.hpp"

namespace ttt::cli {
namespace {

// A correct program's chance to fail each test. They add up to less than one in a million.
constexpr double risk_of_far_job = 3e-7;
constexpr double risk_of_far_pool = 4e-7;
constexpr double risk_of_nearness = 1e-7;
constexpr double risk_of_likeness = 1e-7;
constexpr double risk_of_small_jobs = 5e-8;

const Chances& fair() {
  static const Chances chances = Engine({.threads = 1}).exact(Game());
  return chances;
}

// The seed that srand uses.
std::uint64_t stream_of(const Sample& sample) {
  return std::max(static_cast<std::uint32_t>(sample.seed), 1U);
}

// A bound on the chance that some `alike` of `seeds` fair jobs of one size have equal counts.
double chance_of_likeness(std::size_t alike, std::size_t seeds, std::uint64_t games) {
  auto logarithm = std::log(static_cast<double>(seeds));
  for (std::size_t i = 1; i < alike; ++i) {
    logarithm += std::log(likeliest_counts(games) * static_cast<double>(seeds - i) /
                          static_cast<double>(i + 1));
  }
  return std::exp(logarithm);
}

// `samples` have one size, and a seed each.
void test_likeness(const std::map<std::uint64_t, const Sample*>& samples, double risk,
                   Finding& finding) {
  const std::uint64_t games = samples.begin()->second->games();
  if (chance_of_likeness(samples.size(), samples.size(), games) >= risk) return;
  finding.is_tested = true;
  std::map<Counts, std::vector<const Sample*>> by_counts;
  for (const auto& [seed, sample] : samples) by_counts[sample->counts].push_back(sample);
  for (const auto& [counts, alike] : by_counts) {
    if (chance_of_likeness(alike.size(), samples.size(), games) >= risk) continue;
    finding.fail(
        std::ranges::min(alike, {}, &Sample::line)->line,
        fmt::format("{} different seeds give the same counts in {} games", alike.size(), games),
        "the generator is not seeded with the job's seed");
  }
}

// The same seed and count must give the same counts, and different seeds must not.
Finding test_seeding(std::span<const Sample> samples) {
  Finding finding;
  std::map<std::uint64_t, std::map<std::uint64_t, const Sample*>> by_games_and_seed;
  for (const Sample& sample : samples) {
    const auto [seen, is_new] =
        by_games_and_seed[sample.games()].emplace(stream_of(sample), &sample);
    const Sample& first = *seen->second;
    if (is_new || first.seed != sample.seed) continue;
    finding.is_tested = true;
    if (first.counts == sample.counts) continue;
    finding.fail(sample.line,
                 fmt::format("seed {} gave other counts on line {}", sample.seed, first.line),
                 "the turn, the board or the shuffled list of cells is kept from one game to the "
                 "next, or else the generator is seeded only once, from the clock or never");
  }
  const double risk = risk_of_likeness / static_cast<double>(by_games_and_seed.size());
  for (const auto& [games, by_seed] : by_games_and_seed) test_likeness(by_seed, risk, finding);
  return finding;
}

// Those that share no games with each other. With faulty seeding, one of each size.
std::vector<Sample> independent(std::span<const Sample> samples, bool trusts_seeds) {
  std::map<std::uint64_t, Sample> longest;
  for (const Sample& sample : samples) {
    if (!sample.adds_up) continue;
    Sample& kept =
        longest.emplace(trusts_seeds ? stream_of(sample) : sample.games(), sample).first->second;
    if (sample.games() > kept.games()) kept = sample;
  }
  return mapped(longest, [](const auto& entry) { return entry.second; });
}

Counts pooled(std::span<const Sample> samples) {
  Counts sum{};
  for (const Sample& sample : samples) {
    if (sample.games() > UINT64_MAX - total(sum)) break;
    for (const Outcome outcome : outcomes) sum[outcome] += sample.counts[outcome];
  }
  return sum;
}

// Are the counts too far from the exact chances: those of any one job, or of the `apart` pooled?
Finding test_distance(std::span<const Sample> samples, std::span<const Sample> apart) {
  Finding finding{.is_tested = !samples.empty(), .fault{}};
  for (const Sample& sample : samples) {
    const double risk = risk_of_far_job / static_cast<double>(samples.size());
    if (const auto why = implausibility(sample.counts, fair(), risk)) {
      finding.fail(sample.line, *why);
      return finding;
    }
  }
  if (const auto why = implausibility(pooled(apart), fair(), risk_of_far_pool))
    finding.fail(1, "all jobs pooled: " + *why);
  return finding;
}

// Are they too near? A job's chance to come so near is at most the number of counts that are as
// near, times the chance of the likeliest. Fisher's method joins the jobs.
void test_nearness(std::span<const Sample> apart, Finding& finding) {
  double statistic = 0;
  std::size_t jobs = 0;
  for (const Sample& sample : apart) {
    if (likeliest_counts(sample.games()) > 0.1) continue;  // So few games are always near.
    ++jobs;
    const auto miss = [&](Outcome o) {
      return std::abs(excess(sample.counts[o], sample.games(), fair()->of(o)));
    };
    const double side = std::floor(2 * std::max(miss(x_win), miss(o_win))) + 1;
    statistic -= 2 * std::log(std::min(side * side * likeliest_counts(sample.games()), 1.0));
  }
  if (jobs > 0 && chi_square_tail(statistic, 2 * jobs) < risk_of_nearness) {
    finding.fail(1, "the counts fit the exact chances too well to come from played games",
                 "the counts are made up from the exact chances");
  }
}

// Does one outcome turn up in every job, as when a game that was not played is counted so?
void test_small_jobs(std::span<const Sample> apart, Finding& finding) {
  constexpr PerOutcome<std::string_view> names{"a win for X", "a win for O", "a draw"};
  for (const Outcome o : outcomes) {
    double chance = 1;
    for (const Sample& sample : apart)
      chance *= 1 - std::pow(1 - fair()->of(o).value(), static_cast<double>(sample.games()));
    const auto has_one = [&](const Sample& sample) { return sample.counts[o] > 0; };
    if (chance >= risk_of_small_jobs / outcomes.size() || !std::ranges::all_of(apart, has_one))
      continue;
    finding.fail(std::ranges::min(apart, {}, &Sample::games).line,
                 fmt::format("every job has {}, even those of very few games", names[o]),
                 "the loop over the games runs once too seldom, and one count is found by "
                 "subtracting the others");
  }
}

// Whether the counts are those of `period` games that come round and round.
bool fits_cycle(const Sample& sample, std::uint64_t period) {
  const std::uint64_t rounds = sample.games() / period;
  std::uint64_t in_cycle = 0;
  for (const std::uint64_t count : sample.counts) {
    if (count % rounds > count / rounds) return false;  // More than the last, unfinished round has.
    in_cycle += count / rounds;
  }
  return in_cycle == period;
}

// If each game is seeded anew, all make the same swaps. Unless the deck is sorted in between, the
// games then go round with the order of that permutation, which for nine cards is at most 20. Only
// a long job can show a long cycle.
bool games_repeat(std::span<const Sample> samples) {
  double balance = 0;
  for (const Sample& sample : samples) {
    const std::uint64_t longest = std::min<std::uint64_t>(1 + sample.games() / 500, 20);
    bool repeats = false;
    for (std::uint64_t period = 1; period <= longest; ++period)
      repeats = repeats || fits_cycle(sample, period);
    balance += (repeats ? 1 : -1) * static_cast<double>(sample.games());
  }
  return balance > 0;
}

}  // namespace

// The peak of the normal curve that the counts approach, with room for small jobs.
double likeliest_counts(std::uint64_t games) {
  static const double spread =
      std::sqrt(fair()->of(x_win).value() * fair()->of(o_win).value() * fair()->of(drawn).value());
  return 1.1 / (2 * std::numbers::pi * static_cast<double>(games) * spread);
}

void test_luck(std::span<const Sample> samples, Verdict& verdict) {
  Finding& seeding = verdict[Aspect::seeding] = test_seeding(samples);
  const std::vector<Sample> apart = independent(samples, !seeding.fault);
  Finding& chances = verdict[Aspect::chances] = test_distance(samples, apart);
  if (!chances.fault) {
    test_small_jobs(apart, chances);
    test_nearness(apart, chances);
  } else if (const Counts all = pooled(samples); std::ranges::max(all) == total(all)) {
    chances.fault->likely_cause =
        "every game ends alike: a faulty test for lines, such as one that counts three empty cells "
        "as a line, or a board that is not cleared between games, or seeding inside the loop";
    if (seeding.fault) seeding.fault->likely_cause.clear();  // Then all seeds give the same counts.
  } else if (games_repeat(samples)) {
    seeding.fail(chances.fault->line, "the same games come over and over");
    chances.fault->likely_cause =
        "seeding inside the loop over the games, or a board that is not cleared between them";
  } else {
    chances.fault->likely_cause = mistake_behind(
        apart.empty() ? std::ranges::max(samples, {}, &Sample::games).counts : pooled(apart));
  }
}

}  // namespace ttt::cli
