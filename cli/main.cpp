#include "program.hpp"

int main(int argc, char** argv) {
  ttt::cli::prepare_process();
  return ttt::cli::run_program(argc, argv, {});
}
