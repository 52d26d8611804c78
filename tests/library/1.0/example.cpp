#include <iostream>
#include <ttt/simulate.hpp>

int main() {
  const ttt::Totals totals = ttt::simulate({.seed = 42, .games = 100'000'000});
  std::cout << "X " << totals.x_wins << ", O " << totals.o_wins << ", draws " << totals.draws
            << '\n';
  try {
    ttt::simulate({.board = "4x4"});
  } catch (const ttt::Error& error) {
    if (error.kind() == ttt::Error::Kind::bad_input) std::cout << "refused\n";
  }
}
