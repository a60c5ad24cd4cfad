# The targets beside backtrack::backtrack. The source tree and the installed package both use this,
# so a package has them all wherever it was built. The searches are in functions, which keeps their
# variables from the user's project.

function(backtrack_find_dependencies)
  find_package(Threads ${ARGN})
  find_package(range-v3 CONFIG ${ARGN})
  find_package(Boost 1.74 CONFIG ${ARGN})
endfunction()

# Defines backtrack::NAME as the library and the further arguments.
function(backtrack_add_interface name)
  if(TARGET backtrack::${name})
    return()
  endif()
  get_target_property(installed backtrack::backtrack IMPORTED)
  if(installed)
    add_library(backtrack::${name} INTERFACE IMPORTED)
    target_link_libraries(backtrack::${name} INTERFACE backtrack::backtrack ${ARGN})
  else()  # a parent project must see it too
    add_library(backtrack_${name} INTERFACE)
    add_library(backtrack::${name} ALIAS backtrack_${name})
    target_link_libraries(backtrack_${name} INTERFACE backtrack::backtrack ${ARGN})
  endif()
endfunction()

# backtrack::precompiled is built by the project that links it, and so with that project's compiler
# and flags. `folder` has the sources.
function(backtrack_add_precompiled folder)
  if(TARGET backtrack::precompiled OR NOT CMAKE_CXX_COMPILER_LOADED)
    return()
  endif()
  add_library(backtrack_precompiled STATIC EXCLUDE_FROM_ALL
    ${folder}/search.cpp ${folder}/cli.cpp ${folder}/constraints.cpp)
  add_library(backtrack::precompiled ALIAS backtrack_precompiled)
  set_target_properties(backtrack_precompiled PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_link_libraries(backtrack_precompiled PUBLIC backtrack::backtrack)
  target_compile_definitions(backtrack_precompiled PUBLIC BACKTRACK_SEPARATE_COMPILATION)
  target_precompile_headers(backtrack_precompiled INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:<backtrack/cli.hpp$<ANGLE-R>>")
endfunction()

# Defines backtrack::mpi, if MPI is on this machine.
function(backtrack_add_mpi)
  if(NOT TARGET MPI::MPI_CXX)
    find_package(MPI QUIET COMPONENTS CXX)
  endif()
  if(TARGET MPI::MPI_CXX)
    backtrack_add_interface(mpi MPI::MPI_CXX)
  endif()
endfunction()

# Linking backtrack::mpi asks for it too. This runs once all of the parent's targets exist.
function(backtrack_add_mpi_if_linked folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(own ${target} LINK_LIBRARIES)
    get_target_property(passed_on ${target} INTERFACE_LINK_LIBRARIES)
    if("${own};${passed_on}" MATCHES "backtrack::mpi")
      backtrack_add_mpi()
    endif()
  endforeach()
  get_directory_property(subfolders DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(subfolder IN LISTS subfolders)
    backtrack_add_mpi_if_linked("${subfolder}")
  endforeach()
endfunction()
