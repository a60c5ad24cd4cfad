# What find_package(backtrack [COMPONENTS cli mpi]) reads.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(range-v3 CONFIG)
find_dependency(Boost 1.74 CONFIG)

include(${CMAKE_CURRENT_LIST_DIR}/backtrack-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/backtrack-components.cmake)

# Program Options is quick to look for, so cli is there unasked. MPI is looked for only on request.
backtrack_add_component(cli)
foreach(backtrack_component IN LISTS backtrack_FIND_COMPONENTS)
  backtrack_add_component(${backtrack_component})
  if(TARGET backtrack::${backtrack_component})
    set(backtrack_${backtrack_component}_FOUND TRUE)
  else()
    set(backtrack_${backtrack_component}_FOUND FALSE)
    if(backtrack_FIND_REQUIRED_${backtrack_component})
      set(backtrack_FOUND FALSE)
      string(CONCAT backtrack_NOT_FOUND_MESSAGE
        "The component ${backtrack_component} is not available. There are two: "
        "cli needs Boost.ProgramOptions, and mpi needs an MPI library.")
    endif()
  endif()
endforeach()
