# What find_package(backtrack [COMPONENTS cli precompiled mpi]) reads.
include(${CMAKE_CURRENT_LIST_DIR}/backtrack-components.cmake)

backtrack_find_dependencies(QUIET)
foreach(backtrack_dependency Threads::Threads range-v3::range-v3 Boost::headers)
  if(NOT TARGET ${backtrack_dependency})
    set(backtrack_FOUND FALSE)
    set(backtrack_NOT_FOUND_MESSAGE "Backtrack needs ${backtrack_dependency}, which was not found.")
    return()
  endif()
endforeach()
include(${CMAKE_CURRENT_LIST_DIR}/backtrack-targets.cmake)

backtrack_add_interface(cli)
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
        "The component ${backtrack_component} is not available. There are cli, precompiled and "
        "mpi, which needs an MPI library.")
    endif()
  endif()
endforeach()
