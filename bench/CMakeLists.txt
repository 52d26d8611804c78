add_executable(ttt-benchmarks)
add_source_group(ttt-benchmarks all
  baselines.cpp choices.cpp kernels.cpp main.cpp positions.cpp program.cpp runs.cpp scalar_loops.cpp variants.cpp)
target_link_libraries(ttt-benchmarks PRIVATE ttt-engine benchmark::benchmark)
target_compile_definitions(ttt-benchmarks PRIVATE
  TTT_PROGRAM="$<TARGET_FILE:ttt-par>" TTT_SAMPLE="${PROJECT_SOURCE_DIR}/ttt1.txt")
add_dependencies(ttt-benchmarks ttt-par)

if(TARGET ttt-mpi)
  add_executable(ttt-benchmark-mpi mpi_orders.cpp)
  target_link_libraries(ttt-benchmark-mpi PRIVATE ttt-mpi)
endif()
