#include "program.hpp"
#include "run/thread_runner.hpp"

int main(int argc, char** argv) {
  using namespace ttt;
  cli::prepare_process();
  const auto make_runner = [](const Setup& setup) { return std::make_unique<ThreadRunner>(setup); };
  return cli::run_program(argc, argv, {make_runner});
}
