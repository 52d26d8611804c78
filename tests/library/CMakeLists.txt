# Builds and runs the programs of docs/library.md. It is also a project of its own, which finds the
# library in either of the two ways.
cmake_minimum_required(VERSION 3.22)
project(examples LANGUAGES CXX)
enable_testing()

if(TTT_PAR_SOURCE)
  include(FetchContent)
  FetchContent_Declare(ttt-par SOURCE_DIR ${TTT_PAR_SOURCE})
  FetchContent_MakeAvailable(ttt-par)
elseif(NOT TARGET ttt-par::ttt-par)
  find_package(ttt-par 1.0 REQUIRED)
endif()

function(add_example name source output)
  add_executable(example-${name} ${source})
  target_link_libraries(example-${name} PRIVATE ttt-par::ttt-par)
  file(WRITE ${PROJECT_BINARY_DIR}/${name}.out "${output}")
  add_test(NAME example-${name} COMMAND bash -o pipefail -c
    "rm -rf ${name} && mkdir ${name} && cd ${name} && \"$0\" | diff - ../${name}.out"
    $<TARGET_FILE:example-${name}>)
endfunction()

# Each cpp block is a program, and the text block after it is what it prints.
set(manual ${PROJECT_SOURCE_DIR}/../../docs/library.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual})
file(READ ${manual} rest)
set(number 0)
while(rest MATCHES "```cpp\n([^`]*)```\n+```text\n([^`]*)```(.*)")
  math(EXPR number "${number} + 1")
  set(program "${CMAKE_MATCH_1}")
  set(output "${CMAKE_MATCH_2}")
  set(rest "${CMAKE_MATCH_3}")
  file(CONFIGURE OUTPUT ${number}.cpp CONTENT "@program@" @ONLY)
  add_example(${number} ${PROJECT_BINARY_DIR}/${number}.cpp "${output}")
endwhile()
