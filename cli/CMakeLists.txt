add_library(ttt-cli STATIC
  commands/bench.cpp
  commands/check.cpp
  commands/commands.cpp
  commands/exact.cpp
  commands/merge.cpp
  commands/openings.cpp
  commands/play.cpp
  commands/replay.cpp
  commands/verify.cpp
  command_line.cpp
  destination.cpp
  job_source.cpp
  options.cpp
  program.cpp
  progress.cpp
  signals.cpp
  suggestion.cpp)
target_include_directories(ttt-cli PUBLIC .)
target_link_libraries(ttt-cli PUBLIC ttt-engine PRIVATE CLI11::CLI11)

add_executable(ttt-par main.cpp)
target_link_libraries(ttt-par PRIVATE ttt-cli)

if(TARGET ttt-mpi)
  add_executable(ttt-par-mpi main_mpi.cpp)
  target_link_libraries(ttt-par-mpi PRIVATE ttt-cli ttt-mpi)
endif()
