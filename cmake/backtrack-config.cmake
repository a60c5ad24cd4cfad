# What find_package(backtrack [COMPONENTS cli precompiled precompiled_core mpi]) reads.
include(${CMAKE_CURRENT_LIST_DIR}/backtrack-components.cmake)

backtrack_find_dependencies(backtrack_missing)
if(backtrack_missing)
  set(backtrack_FOUND FALSE)
  set(backtrack_NOT_FOUND_MESSAGE "Backtrack needs ${backtrack_missing}, which was not found.")
  return()
endif()
include(${CMAKE_CURRENT_LIST_DIR}/backtrack-targets.cmake)

backtrack_add_cli()
backtrack_add_precompiled(${CMAKE_CURRENT_LIST_DIR}/src)
if(backtrack_FIND_COMPONENTS MATCHES "mpi(;|$)")
  backtrack_add_mpi()
endif()

foreach(backtrack_component IN LISTS backtrack_FIND_COMPONENTS)
  if(TARGET backtrack::${backtrack_component})
    set(backtrack_${backtrack_component}_FOUND TRUE)
  else()
    set(backtrack_${backtrack_component}_FOUND FALSE)
    if(backtrack_FIND_REQUIRED_${backtrack_component})
      set(backtrack_FOUND FALSE)
      string(CONCAT backtrack_NOT_FOUND_MESSAGE
        "The component ${backtrack_component} is not available. There are precompiled; "
        "precompiled_core; cli, which needs Boost.ProgramOptions; and mpi, which needs an MPI library.")
    endif()
  endif()
endforeach()
