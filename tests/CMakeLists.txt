add_executable(ttt-tests support/main.cpp)
add_source_group(ttt-tests engine
  analysis/*.cpp base/*.cpp experiment/*.cpp game/*.cpp play/*.cpp run/*.cpp support/kernels.cpp)
add_source_group(ttt-tests programs cli/*.cpp programs/*.cpp store/*.cpp support/data.cpp support/sandbox.cpp)
# The engine does the work, and Catch2 is slow to optimise.
target_compile_options(ttt-tests PRIVATE -O0)
target_include_directories(ttt-tests PRIVATE .)
target_include_directories(ttt-tests SYSTEM PRIVATE ${OPENCL_INCLUDE_DIR})
target_link_libraries(ttt-tests PRIVATE ttt-cli Catch2::Catch2 TBB::tbb)
target_compile_definitions(ttt-tests PRIVATE
  TTT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TTT_PROGRAM_DIR="$<TARGET_FILE_DIR:ttt-par>")
add_library(ttt-faults MODULE support/faults.cpp)
target_compile_options(ttt-faults PRIVATE -U_FORTIFY_SOURCE)  # It would define open itself.
target_include_directories(ttt-faults SYSTEM PRIVATE ${OPENCL_INCLUDE_DIR})
target_link_libraries(ttt-faults PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(ttt-tests PRIVATE TTT_FAULTS="$<TARGET_FILE:ttt-faults>")
add_dependencies(ttt-tests ttt-par ttt-faults)

# The slowest come first, so that no core waits for one at the end.
set(groups known programs play device cli store game library run analysis base)
if(TARGET ttt-par-mpi)
  add_dependencies(ttt-tests ttt-par-mpi)
  list(PREPEND groups mpi)
endif()
# These need full speed, or limits on memory under which no sanitizer starts.
if(CMAKE_BUILD_TYPE STREQUAL Release)
  list(PREPEND groups release)
endif()
foreach(group IN LISTS groups)
  add_test(NAME ${group} COMMAND ttt-tests [${group}])
  set_tests_properties(${group} PROPERTIES TIMEOUT 900)
endforeach()
# OpenCL's drivers never free all of their memory.
set_tests_properties(device PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)

add_subdirectory(library)

if(TTT_PYTHON)
  add_test(NAME python COMMAND Python::Interpreter -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/python)
  set_tests_properties(python PROPERTIES TIMEOUT 900 ENVIRONMENT_MODIFICATION
    "PYTHONPATH=set:${PROJECT_BINARY_DIR}/python;PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endif()

if(TTT_FUZZERS)
  foreach(parser job_file lines position result)
    add_executable(fuzz-${parser} fuzz/${parser}.cpp fuzz/entry.cpp)
    target_link_libraries(fuzz-${parser} PRIVATE ttt-cli -fsanitize=fuzzer)
    add_test(NAME fuzz-${parser}
             COMMAND fuzz-${parser} -runs=0 ${CMAKE_CURRENT_SOURCE_DIR}/data/fuzz/${parser})
  endforeach()
endif()
