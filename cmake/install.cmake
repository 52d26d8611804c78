# What `cmake --install` and the .deb hold.

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/ttt-par)

install(TARGETS ttt-par-library EXPORT ttt-par LIBRARY COMPONENT main)
install(DIRECTORY engine/include/ TYPE INCLUDE COMPONENT main PATTERN internal.hpp EXCLUDE)
install(EXPORT ttt-par NAMESPACE ttt-par:: FILE ttt-par-config.cmake DESTINATION ${package_dir}
        COMPONENT main)
write_basic_package_version_file(ttt-par-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/ttt-par-config-version.cmake DESTINATION ${package_dir}
        COMPONENT main)

# Its paths are relative to itself, since the prefix may be chosen as late as `cmake --install`.
set(pc_dir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_to_includes ${pc_dir} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/ttt-par.pc.in ttt-par.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/ttt-par.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig
        COMPONENT main)

if(NOT TTT_PROGRAMS)
  return()
endif()

install(TARGETS ttt-par COMPONENT main)
install(FILES ttt1.txt marking.txt DESTINATION ${CMAKE_INSTALL_DATADIR}/ttt-par COMPONENT main)
install(FILES docs/ttt-par.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT main)
install(FILES cli/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME ttt-par COMPONENT main)
install(FILES README.md CHANGELOG.md TYPE DOC COMPONENT main)
install(DIRECTORY docs TYPE DOC COMPONENT main PATTERN *.1 EXCLUDE)
if(TARGET ttt-par-mpi)
  install(TARGETS ttt-par-mpi COMPONENT mpi)
endif()

if(PROJECT_IS_TOP_LEVEL)
  # Without ttt-par-mpi, which must be built against the MPI of the cluster that runs it.
  set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};${PROJECT_NAME};main;/")
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CPACK_PACKAGE_CONTACT "The ttt-par project")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
      "Plays billions of random games on any board, and gives the same bytes\nwhatever the threads, CPU or restarts.")
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  # These are loaded late, where dpkg does not see them.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libhwloc15, ocl-icd-libopencl1 | libopencl1")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gnuplot-nox | gnuplot")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS opencl-icd)
  include(CPack)
endif()
