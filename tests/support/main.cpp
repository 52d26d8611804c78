// Our own, since Catch2 2's packaged one is built for the host's CPU only.
#if __has_include(<catch2/catch_session.hpp>)
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

// NOLINTNEXTLINE(bugprone-exception-escape): that fails the tests, as it should.
int main(int argc, char** argv) { return Catch::Session().run(argc, argv); }
