#include <cstdlib>

#include "program.hpp"

int main(int argc, char** argv) {
  using namespace ttt::cli;
  prepare_process();
  const int status = run_program(argc, argv);
  // A run that was told to stop has saved by now, and need not wait for a device's driver.
  if (status >= static_cast<int>(Status::out_of_time)) std::_Exit(status);
  return status;
}
