#include "fuzz.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name for it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    ttt::test::fuzz({reinterpret_cast<const char*>(data), size});
  } catch (const ttt::Error& error) {
    // Whatever was in the input, a message is safe for a terminal.
    const std::string_view message = error.what();
    ttt::test::require(
        std::ranges::none_of(message, [](unsigned char c) { return c < ' ' && c != '\n'; }));
  }
  return 0;
}
