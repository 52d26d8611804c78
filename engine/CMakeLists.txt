# What it takes to play.
add_library(ttt-core STATIC
  base/build.cpp
  base/number.cpp
  base/text.cpp
  game/board.cpp
  game/notation.cpp
  random/stream.cpp
  play/job.cpp
  play/kernels/lane_plan.cpp
  play/kernels/stepper.cpp
  play/kernels/targets.cpp
  play/plain.cpp
  play/player.cpp
  play/tally.cpp
  run/chunk_queue.cpp
  run/cpus.cpp
  run/dispenser.cpp
  run/machine.cpp
  run/runner.cpp
  run/scaling.cpp
  run/shard.cpp
  run/thread_runner.cpp)
target_include_directories(ttt-core PUBLIC . include)
target_include_directories(ttt-core SYSTEM PUBLIC ${PCG_INCLUDE_DIR})
target_link_libraries(ttt-core PUBLIC fmt::fmt PRIVATE hwy::hwy TBB::tbb Threads::Threads)
set_source_files_properties(base/build.cpp PROPERTIES COMPILE_DEFINITIONS
  "TTT_VERSION=\"${PROJECT_VERSION}\";TTT_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  # Highway marks its NEON code +crypto, and g++ inlines that into std::array only if the whole
  # file is. No kernel uses those instructions.
  set_source_files_properties(play/kernels/targets.cpp PROPERTIES COMPILE_OPTIONS -march=armv8-a+crypto)
endif()

# The public library. It is shared, so that its users need none of its dependencies' headers.
add_library(ttt-par-library SHARED simulate.cpp)
add_library(ttt-par::ttt-par ALIAS ttt-par-library)
set_target_properties(ttt-par-library PROPERTIES
  OUTPUT_NAME ttt-par EXPORT_NAME ttt-par VERSION ${PROJECT_VERSION} SOVERSION 1)
target_include_directories(ttt-par-library PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(ttt-par-library PUBLIC cxx_std_20)
target_link_libraries(ttt-par-library PRIVATE ttt-core)

if(NOT TTT_PROGRAMS)
  return()
endif()

# The rest of what the programs need.
add_library(ttt-engine STATIC
  analysis/convergence.cpp
  analysis/decimal.cpp
  analysis/derivations.cpp
  analysis/exact.cpp
  analysis/fit.cpp
  analysis/interval.cpp
  analysis/openings.cpp
  analysis/plausibility.cpp
  analysis/statistics.cpp
  io/files/input.cpp
  io/files/lines.cpp
  io/files/lock.cpp
  io/files/output.cpp
  io/files/paths.cpp
  io/jobs/fields.cpp
  io/jobs/job_file.cpp
  io/jobs/layout.cpp
  io/jobs/preamble.cpp
  io/marking.cpp
  io/plots/charts.cpp
  io/plots/gnuplot.cpp
  io/plots/parts.cpp
  io/plots/result_chart.cpp
  io/record.cpp
  io/results/checkpoint.cpp
  io/results/document_reader.cpp
  io/results/document_writer.cpp
  io/results/entry.cpp
  io/results/merger.cpp
  io/results/result.cpp
  io/views/bench.cpp
  io/views/exact.cpp
  io/views/openings.cpp
  io/views/replay.cpp
  io/views/report.cpp
  io/views/statistics.cpp
  io/views/view.cpp)
target_link_libraries(ttt-engine PUBLIC ttt-core
  PRIVATE Boost::headers nlohmann_json::nlohmann_json TBB::tbb)

if(TTT_FUZZERS)
  # The parsers alone: tracing would make the kernels crawl.
  target_compile_options(ttt-engine PRIVATE -fsanitize=fuzzer-no-link)
  set_source_files_properties(base/number.cpp base/text.cpp game/board.cpp game/notation.cpp
    PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
endif()

if(TTT_MPI AND MPI_FOUND)
  add_library(ttt-mpi STATIC run/mpi/cluster.cpp run/mpi/messages.cpp run/mpi/mpi_runner.cpp)
  target_link_libraries(ttt-mpi PUBLIC ttt-core PRIVATE MPI::MPI_CXX)
endif()
