# The same objects make up the library, and go into the programs so that those start fast.
# Those that play games are fully optimised, and are a target apart so that they start to compile first.
add_library(ttt-kernels OBJECT play/simd/targets.cpp)
add_source_group(ttt-kernels games
  analysis/exact_*.cpp game/board.cpp game/positions.cpp game/shape.cpp game/solver.cpp
  game/straight_lines.cpp game/tally.cpp
  play/*.cpp play/moves/*.cpp play/shuffle/*.cpp play/simd/board_screen.cpp random/*.cpp)
# A short loop that straddles two of the cache's lines can take half as long again.
target_compile_options(ttt-kernels PRIVATE -falign-functions=64 -falign-loops=32)
add_library(ttt-objects OBJECT)
target_compile_options(ttt-objects PRIVATE $<$<CONFIG:Release>:-O2>)
add_source_group(ttt-objects files base/*.cpp base/system/*.cpp format/*.cpp game/*.cpp store/*.cpp store/jobs/*.cpp)
add_source_group(ttt-objects runs analysis/*.cpp experiment/*.cpp experiment/evaluation/*.cpp
  run/*.cpp run/opencl/*.cpp)
foreach(objects ttt-kernels ttt-objects)
  target_include_directories(${objects} PUBLIC . include)
  target_include_directories(${objects} SYSTEM PUBLIC ${PCG_INCLUDE_DIR})
  target_link_libraries(${objects} PUBLIC Boost::headers fmt::fmt ${CMAKE_DL_LIBS}
    PRIVATE hwy::hwy Iconv::Iconv nlohmann_json::nlohmann_json TBB::tbb Threads::Threads)
endforeach()

# The device kernels are built at run time, from text that the library holds.
foreach(name stream lines windows shuffle bitboards sliced choices)
  file(READ run/opencl/kernels/${name}.cl text)
  string(APPEND texts "inline constexpr const char* ${name}_source = R\"cl(${text})cl\";\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS run/opencl/kernels/${name}.cl)
endforeach()
file(CONFIGURE OUTPUT generated/opencl_sources.hpp CONTENT "namespace ttt::opencl {\n@texts@}\n" @ONLY)
target_include_directories(ttt-objects SYSTEM PRIVATE ${OPENCL_INCLUDE_DIR} ${CMAKE_CURRENT_BINARY_DIR}/generated)

# Highway marks its NEON code +crypto, and g++ inlines that into std::array only if the whole file is.
# No kernel uses those instructions. They are added to the user's own -march or -mcpu, if there is one.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  include(CheckCXXSourceCompiles)
  check_cxx_source_compiles("int main() { return __ARM_FEATURE_AES; }" TTT_HAS_CRYPTO)
  if(NOT TTT_HAS_CRYPTO)
    set(architecture -march=armv8-a)
    foreach(flag mcpu march)
      if(CMAKE_CXX_FLAGS MATCHES "-${flag}=([^ ]+)" AND NOT CMAKE_MATCH_1 STREQUAL native)
        set(architecture -${flag}=${CMAKE_MATCH_1})
      endif()
    endforeach()
    set_source_files_properties(play/simd/targets.cpp PROPERTIES COMPILE_OPTIONS ${architecture}+crypto)
  endif()
endif()
if(TTT_FUZZERS)  # Tracing would make the kernels crawl.
  target_compile_options(ttt-objects PRIVATE -fsanitize=fuzzer-no-link)
  set_source_files_properties(game/board.cpp PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
endif()

# It is shared, so that its users need none of its dependencies' headers.
add_library(ttt-par-library SHARED)
add_library(ttt-par::ttt-par ALIAS ttt-par-library)
set_target_properties(ttt-par-library PROPERTIES
  OUTPUT_NAME ttt-par EXPORT_NAME ttt-par VERSION ${PROJECT_VERSION} SOVERSION 2)
target_include_directories(ttt-par-library PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(ttt-par-library PUBLIC cxx_std_20)
target_link_libraries(ttt-par-library PRIVATE ttt-kernels ttt-objects)

if(TTT_PROGRAMS)
  add_library(ttt-engine STATIC)
  target_link_libraries(ttt-engine PUBLIC ttt-kernels ttt-objects)
endif()
if(TTT_PROGRAMS AND TTT_MPI AND MPI_FOUND)
  add_library(ttt-mpi STATIC)
  add_source_group(ttt-mpi mpi run/mpi/*.cpp)
  target_link_libraries(ttt-mpi PUBLIC ttt-engine PRIVATE MPI::MPI_CXX nlohmann_json::nlohmann_json)
endif()
