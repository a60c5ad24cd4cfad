# fzn-backtrack, with what MiniZinc needs to find it under share/minizinc, both here and installed.
include(GNUInstallDirs)

backtrack_add_program(fzn-backtrack SOURCES main.cpp LIBRARIES backtrack_constraints)

set(share ${PROJECT_BINARY_DIR}/share/minizinc)
file(GLOB library CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/library library/*.mzn)
foreach(name IN LISTS library)
  configure_file(library/${name} ${share}/backtrack/${name} COPYONLY)
endforeach()
set(solver_folder ../../../bin)
configure_file(backtrack.msc.in ${share}/solvers/backtrack.msc @ONLY)

# The headers can be installed without building anything. The solver then is left out.
if(BACKTRACK_INSTALL)
  file(RELATIVE_PATH solver_folder ${CMAKE_INSTALL_FULL_DATADIR}/minizinc/solvers
    ${CMAKE_INSTALL_FULL_BINDIR})
  configure_file(backtrack.msc.in to_install.msc @ONLY)
  add_custom_command(TARGET fzn-backtrack POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy to_install.msc backtrack.msc)
  install(TARGETS fzn-backtrack OPTIONAL)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/backtrack.msc OPTIONAL
    DESTINATION ${CMAKE_INSTALL_DATADIR}/minizinc/solvers)
  install(DIRECTORY library/ DESTINATION ${CMAKE_INSTALL_DATADIR}/minizinc/backtrack)
endif()
