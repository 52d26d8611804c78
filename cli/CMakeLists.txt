add_library(ttt-cli STATIC
  bench/machine.cpp
  bench/saved.cpp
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
  job_source.cpp
  marking/luck.cpp
  marking/marking.cpp
  marking/mistakes.cpp
  marking/report_reader.cpp
  messages.cpp
  meter.cpp
  options.cpp
  plots/charts.cpp
  plots/gnuplot.cpp
  plots/parts.cpp
  plots/result_chart.cpp
  plots/study_chart.cpp
  program.cpp
  signals.cpp
  suggestion.cpp
  views/bench.cpp
  views/exact.cpp
  views/listing.cpp
  views/marks.cpp
  views/openings.cpp
  views/ranking.cpp
  views/replay.cpp
  views/report.cpp
  views/view.cpp)
target_include_directories(ttt-cli PUBLIC .)
target_include_directories(ttt-cli SYSTEM PRIVATE ${HWLOC_INCLUDE_DIR})
target_link_libraries(ttt-cli PUBLIC ttt-engine PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
set_source_files_properties(views/bench.cpp PROPERTIES COMPILE_DEFINITIONS
  "TTT_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")

add_executable(ttt-par main.cpp)
target_link_libraries(ttt-par PRIVATE ttt-cli)

if(TARGET ttt-mpi)
  add_executable(ttt-par-mpi main_mpi.cpp)
  target_link_libraries(ttt-par-mpi PRIVATE ttt-cli ttt-mpi)
endif()
