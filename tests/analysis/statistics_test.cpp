// The expected figures were worked out apart from this code, in 60-digit decimals and in fractions.

#include "analysis/statistics.hpp"

#include <cmath>

#include "experiment/quick_chances.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"

namespace ttt::test {
namespace {

constexpr std::uint64_t quintillion = 1'000'000'000'000'000'000;

std::string interval(std::uint64_t count, std::uint64_t games) {
  const auto [share, low, high, unrounded] = estimate(count, games);
  return low.text() + ' ' + share.text() + ' ' + high.text();
}

bool is_near(double value, double expected) { return std::abs(value / expected - 1) < 1e-9; }

}  // namespace

TEST_CASE("Wilson intervals, with as many digits as they deserve", "[analysis]") {
  CHECK(interval(59, 100) == "0.492 0.590 0.681");
  CHECK(interval(0, 10) == "0.00 0.00 0.28");
  CHECK(interval(10, 10) == "0.72 1.00 1.00");
  CHECK(interval(1, 1) == "0.051 1.00 1.00");
  CHECK(interval(584'920'634'920'634'921, quintillion) ==
        "0.58492063395 0.58492063492 0.58492063589");
  CHECK(estimate(0, quintillion).high.text() == "0.0000000000000000038");
  CHECK(estimate(quintillion, quintillion).low.text() == "0.9999999999999999962");
}

TEST_CASE("after a few events, the near bound is Poisson's", "[analysis]") {
  CHECK(interval(1, 1'000'000) == "0.000000051 0.0000010 0.0000057");
  CHECK(interval(999'998, 1'000'000) == "0.9999927 0.9999980 0.99999964");
  CHECK(is_near(share_of(3, 51).low, 0.8176914472 / 51));
  CHECK(is_near(share_of(3, 50).low, 0.02061497034897));  // Wilson's own.

  // Wilson's own interval covers a mean of 0.17 events only 84% of the time.
  constexpr std::uint64_t games = 1'000'000;
  for (int hundredths = 1; hundredths < 150; ++hundredths) {
    const double mean = hundredths / 100.0;
    double coverage = 0;
    for (int events = 0; events < 10; ++events) {
      const Estimate share = estimate(events, games);
      if (share.low.value() * games > mean || share.high.value() * games < mean) continue;
      coverage += std::exp(-mean) * std::pow(mean, events) / std::tgamma(events + 1);
    }
    CHECK(coverage > 0.925);
  }
}

TEST_CASE("about 95% of a thousand seeds' intervals cover the truth", "[analysis]") {
  const PerOutcome<double> truth{737.0 / 1260, 121.0 / 420, 8.0 / 63};
  PerOutcome<int> covered{};
  for (int seed = 0; seed < 1000; ++seed) {
    const Counts counts = play_on("", Game(), seed, {0, 10'000}).counts(Board());
    for (const Outcome o : outcomes) {
      const Estimate range = estimate(counts[o], 10'000);
      covered[o] += range.low.value() <= truth[o] && truth[o] <= range.high.value() ? 1 : 0;
    }
  }
  for (const int count : covered) CHECK(std::abs(count - 950) <= 21);  // Three standard errors.
}

TEST_CASE("X's lead and the mean length have intervals that cover the truth", "[analysis]") {
  const auto text = [](const Estimate& e) {
    return e.low.text() + ' ' + e.value.text() + ' ' + e.high.text();
  };
  CHECK(text(difference(59, 26, 100)) == "0.16 0.33 0.49");
  CHECK(text(difference(26, 59, 100)) == "-0.49 -0.33 -0.16");
  CHECK(text(difference(1, 0, 1)) == "-0.73 1.00 1.00");
  CHECK(difference(quintillion, 0, quintillion).low.value() <= 1);
  CHECK(mean_length_of({{1, 1}, {0, 1}, 1, 0, 0, {0, 0, 0, 0, 0, 1}}).high > 8);

  const Jobs jobs{{0, 1000}};
  const StatisticsCalculator calculator(jobs);
  int leads = 0;
  int lengths = 0;
  for (int seed = 0; seed < 1000; ++seed) {
    const Statistics stats = calculator.of(0, play_on("", Game(), seed, {0, 1000}), std::nullopt);
    const auto covers = [](const std::optional<Estimate>& e, double truth) {
      return e && e->low.value() <= truth && truth <= e->high.value() ? 1 : 0;
    };
    leads += covers(stats.lead, 374.0 / 1260);
    lengths += covers(stats.mean_length, 3203.0 / 420);
  }
  for (const int count : {leads, lengths}) CHECK(std::abs(count - 950) <= 21);
}

TEST_CASE("z-scores and tails", "[analysis]") {
  CHECK(is_near(z_score(59, 100, {737, 1260}).value_or(0), 0.10308497872244837));
  CHECK(std::abs(z_score(584'920'634'920'634'921, quintillion, {737, 1260}).value_or(1)) < 1e-9);
  CHECK_FALSE(z_score(0, 0, {1, 2}));
  CHECK_FALSE(z_score(5, 5, {1, 1}));
  CHECK(is_near(two_sided_tail(30, 100, {8, 63}), 8.348993873494536e-06));
  CHECK(two_sided_tail(1, 100, {0, 1}) == 0);
}

TEST_CASE("the chi-square test of the lengths", "[analysis]") {
  using Numbers = std::vector<std::uint64_t>;
  const std::vector<BigInt> weights{0, 120, 111, 333, 252, 444};
  const ChiSquare test =
      chi_square(Numbers{0, 110, 88, 259, 192, 351}, weights).value_or(ChiSquare());
  CHECK(is_near(test.statistic, 2.7193243243243232));
  CHECK(test.degrees_of_freedom == 4);
  CHECK(is_near(test.p_value, 0.6058373641040682));
  CHECK(chi_square(Numbers{0, 3, 3, 8, 6, 10}, weights).value_or(ChiSquare()).degrees_of_freedom ==
        3);
  CHECK_FALSE(chi_square(Numbers{0, 1, 1, 2, 2, 3}, weights));
}

TEST_CASE("the games that a margin takes", "[analysis]") {
  CHECK(games_for_margin(0.01, quintillion) == 9600);
  CHECK(games_for_margin(1e-6, quintillion) == 960'364'705'170);
  CHECK_HAS(refusal([] { games_for_margin(1e-12, quintillion); }), "at most");
}

TEST_CASE("what is undefined or unknown is left out, and shared games are named", "[analysis]") {
  const Game large{{"board", "7x7"}, {"in_a_row", "4"}};
  const Jobs jobs{{1, 0}, {1, 5}, {1, 5, large}, {1, 500}};
  const StatisticsCalculator calculator(jobs);
  const auto of = [&](std::size_t i) {
    return calculator.of(i, play_on("", jobs[i].game, 1, {0, jobs[i].games}),
                         quick_chances(Engine(), jobs[i].game, jobs[i].games));
  };
  CHECK_FALSE(of(0).outcome[x_win].estimate);
  CHECK_FALSE(of(0).outcome[x_win].z);
  CHECK_FALSE(of(0).mean_length);
  CHECK_HAS(of(1).why_no_test, "too few games");
  CHECK_HAS(of(2).why_no_test, "no comparison");
  CHECK(of(3).length_test);
  CHECK(of(1).shares_games_with == 4U);
  CHECK(of(3).shares_games_with == 2U);
  CHECK_FALSE(of(2).shares_games_with);
}

TEST_CASE("the mean length's interval holds only lengths that a game can have", "[analysis]") {
  const Engine engine;
  for (const auto& [position, least, most] : {std::tuple{".../.../...", 5, 9},
                                              {"XX./O../O..", 1, 5},
                                              {"X../OO./X..", 2, 5},
                                              {"XXX/OO./...", 0, 0}}) {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
      const Interval mean =
          mean_length_of(engine.play({seed, 1 + seed % 5, {{"position", position}}}));
      CHECK((mean.low >= least && mean.high <= most));
      CHECK((mean.low <= mean.value && mean.value <= mean.high));
    }
  }
}

}  // namespace ttt::test
