#include <iostream>
#include <ttt/simulate.hpp>

int main() {
  const ttt::Totals totals = ttt::simulate({.seed = 42, .games = 100'000'000});
  std::cout << "X " << totals.x_wins << ", O " << totals.o_wins << ", draws " << totals.draws
            << '\n';
}
