#include "base/number.hpp"

#include <utility>
#include <vector>

#include "base/system/paths.hpp"
#include "base/text.hpp"
#include "support/catch.hpp"

namespace ttt::test {

TEST_CASE("whole numbers are read exactly, in every accepted form", "[base]") {
  const std::vector<std::pair<std::string, std::uint64_t>> cases{
      {"0", 0},
      {"+5", 5},
      {"0617", 617},
      {"100.0", 100},
      {"1e9", 1'000'000'000},
      {"2.5E+06", 2'500'000},
      {"1_000_000", 1'000'000},
      {"1'000'000", 1'000'000},
      {"1,000,000", 1'000'000},
      {"1 000 000", 1'000'000},
      {"1200e-2", 12},
      {"9007199254740993", 9'007'199'254'740'993},
      {"9.007199254740993e15", 9'007'199'254'740'993},
      {"18446744073709551615", UINT64_MAX},
      {"0e999999999999", 0}};
  for (const auto& [text, value] : cases) CHECK(parse_whole(text, "it") == value);
}

TEST_CASE("a number that is not whole, clear and in range is refused with the cause", "[base]") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "missing"},
      {"-1", "negative"},
      {"1.5", "not a whole number"},
      {"1e-1", "not a whole number"},
      {"1.000", "ambiguous"},
      {"1e30", "too large"},
      {"18446744073709551616", "too large"},
      {"1e999999999999", "too large"},
      {"0x10", "not a number"},
      {"1,00", "not a number"},
      {"1_000,000", "not a number"},
      {"1e", "not a number"},
      {"inf", "not a number"},
      {"5 x", "not a number"}};
  for (const auto& [text, cause] : cases)
    CHECK_HAS(refusal([&] { parse_whole(text, "it"); }), cause);
  CHECK_HAS(refusal([] { parse_whole("1,000", "it", {}, Comma::either); }), "ambiguous");
  CHECK_HAS(refusal([] { parse_whole("0", "it", {1, 9}); }), "too small");
}

TEST_CASE("a seed that may have been through a double is refused", "[base]") {
  CHECK(parse_seed("3.056000000000000000e+03") == 3056);
  CHECK(parse_seed("9007199254740993") == 9'007'199'254'740'993);
  for (const char* text : {"1.23457E+11", "1e9", "9007199254740994.0"}) {
    CHECK_HAS(refusal([&] { parse_seed(text); }), "rounded");
  }
}

TEST_CASE("fractions must be finite and above zero", "[base]") {
  CHECK(parse_positive("0.25", "it") == 0.25);
  for (const char* text : {"0", "-1", "nan", "inf", "1s", "", "1e999"}) {
    CHECK_HAS(refusal([&] { parse_positive(text, "it"); }), "above 0");
  }
}

TEST_CASE("quoted text is short and safe for a terminal", "[base]") {
  CHECK(quote("a\x1b[2J\n\xff") == R"('a\x1b[2J\n\xff')");
  CHECK(quote("\u200b\u202e\u202c\ufeff") == R"('\u200b\u202e\u202c\ufeff')");
  CHECK(printable(R"(C:\a "b"\)") == R"(C:\a "b"\)");
  CHECK(quote("gr\u00fcn") == "'gr\u00fcn'");
  CHECK(quote(std::string(100, 'a')) == "'" + std::string(40, 'a') + "...'");
}

TEST_CASE("an extension is what follows the last dot of a file's own name", "[base]") {
  CHECK(extension_of("a.b/c.d.CSV") == "csv");
  CHECK(extension_of("a/.json") == "json");
  CHECK(extension_of("a.b/c").empty());
}

}  // namespace ttt::test
