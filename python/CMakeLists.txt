# The engine is linked in, so that the package needs no libttt-par beside it.
Python_add_library(ttt-python MODULE WITH_SOABI)
add_source_group(ttt-python all *.cpp)
target_link_libraries(ttt-python PRIVATE ttt-kernels ttt-objects pybind11::headers)
set_target_properties(ttt-python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/ttt_par)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ttt_par/*.pyi ttt_par/*.py ttt_par/py.typed)
foreach(source IN LISTS sources)
  configure_file(${source} ${source} COPYONLY)
endforeach()

if(SKBUILD)
  install(TARGETS ttt-python LIBRARY DESTINATION ttt_par COMPONENT python)
endif()
