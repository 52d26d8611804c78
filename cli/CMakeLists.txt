add_library(ttt-cli STATIC)
add_source_group(ttt-cli views bench/saved.cpp marking/*.cpp plots/*.cpp views/*.cpp)
add_source_group(ttt-cli commands bench/*.cpp commands/*.cpp
  command_line.cpp destination.cpp main_run.cpp messages.cpp options.cpp program.cpp progress_bar.cpp signals.cpp)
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
