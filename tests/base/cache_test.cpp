#include "base/cache.hpp"

#include <atomic>
#include <thread>

#include "support/catch.hpp"

namespace ttt::test {

TEST_CASE("a cycle of more keys than a cache holds still finds most of them", "[base]") {
  Cache<int, int> cache(256);
  int made = 0;
  for (int i = 0; i < 2 * 260; ++i) {
    REQUIRE(*cache.get(i % 260, [&] { return ++made, i % 260; }) == i % 260);
  }
  CHECK(made < 260 + 60);
}

TEST_CASE("a cache drops no more than it must to keep its weight", "[base]") {
  Cache<int, int> cache(100);
  std::vector<std::weak_ptr<int>> values;
  const auto kept = [&] { return std::ranges::count(values, false, &std::weak_ptr<int>::expired); };
  for (int key = 0; key < 50; ++key) {
    values.emplace_back(cache.get(key, [] { return 0; }, 10));
    REQUIRE(kept() == std::min(key + 1, 10));
  }
  values.emplace_back(cache.get(50, [] { return 0; }, 35));
  CHECK(kept() == 7);
}

TEST_CASE("a value is made once for all who ask at once, and again after a failure", "[base]") {
  Cache<int, int> cache(2);
  CHECK_THROWS_AS(cache.get(1, []() -> int { throw std::range_error("no"); }), std::range_error);
  std::atomic<int> made = 0;
  const auto make = [&] { return *cache.get(2, [] { return 0; }) + ++made; };
  std::array<std::thread, 4> callers;
  for (std::thread& caller : callers) caller = std::thread([&] { cache.get(1, make); });
  for (std::thread& caller : callers) caller.join();
  CHECK(made == 1);
}

}  // namespace ttt::test
