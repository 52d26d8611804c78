add_library(ttt-cli STATIC)
add_source_group(ttt-cli views
  bench/saved.cpp
  marking/luck.cpp
  marking/marking.cpp
  marking/mistakes.cpp
  marking/report_reader.cpp
  plots/bench_chart.cpp
  plots/gnuplot.cpp
  plots/charts.cpp
  plots/result_chart.cpp
  plots/study_chart.cpp
  views/bench.cpp
  views/bench_tables.cpp
  views/comparison.cpp
  views/report.cpp
  views/view.cpp)
add_source_group(ttt-cli commands
  bench/benchmark.cpp
  bench/machine.cpp
  bench/placement.cpp
  bench/scaling.cpp
  command_line.cpp
  commands/bench.cpp
  commands/check.cpp
  commands/commands.cpp
  commands/exact.cpp
  commands/merge.cpp
  commands/openings.cpp
  commands/play.cpp
  commands/replay.cpp
  commands/verify.cpp
  destination.cpp
  messages.cpp
  progress_bar.cpp
  options.cpp
  program.cpp
  signals.cpp)
target_include_directories(ttt-cli PUBLIC .)
target_include_directories(ttt-cli SYSTEM PRIVATE ${HWLOC_INCLUDE_DIR})
target_link_libraries(ttt-cli PUBLIC ttt-engine PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(ttt-cli PRIVATE
  "TTT_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")
# The engine does the work.
target_compile_options(ttt-cli PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitizers>:-O0>)
set_target_properties(ttt-cli PROPERTIES OPTIMIZE_DEPENDENCIES ON)  # Make need not wait for it.

# Make then starts with the engine, whose files take longest, and fills the gaps with the others.
add_library(ttt-main OBJECT main.cpp)
target_link_libraries(ttt-main PRIVATE ttt-engine)
add_executable(ttt-par)
target_link_libraries(ttt-par PRIVATE ttt-main ttt-cli)

if(TARGET ttt-mpi)
  add_executable(ttt-par-mpi main_mpi.cpp)
  target_link_libraries(ttt-par-mpi PRIVATE ttt-cli ttt-mpi)
endif()
