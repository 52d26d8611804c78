# A project of its own, which uses the library in either of the two ways.
cmake_minimum_required(VERSION 3.22)
project(example LANGUAGES CXX)

if(TTT_PAR_SOURCE)
  include(FetchContent)
  FetchContent_Declare(ttt-par SOURCE_DIR ${TTT_PAR_SOURCE})
  FetchContent_MakeAvailable(ttt-par)
else()
  find_package(ttt-par 1.0 REQUIRED)
endif()

add_executable(example example.cpp)
target_link_libraries(example PRIVATE ttt-par::ttt-par)
