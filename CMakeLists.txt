cmake_minimum_required(VERSION 3.22)

file(STRINGS include/backtrack/version.hpp backtrack_version_line REGEX "version = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" backtrack_version "${backtrack_version_line}")
project(backtrack VERSION ${backtrack_version} LANGUAGES CXX
  DESCRIPTION "Backtracking search in vector lanes and on all cores")

# As part of another project, Backtrack adds its library targets and nothing else.
option(BACKTRACK_EXAMPLES "Build the example programs" ${PROJECT_IS_TOP_LEVEL})
option(BACKTRACK_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(BACKTRACK_BENCHMARKS "Build the benchmarks" OFF)
option(BACKTRACK_INSTALL "Add install and packaging rules" ${PROJECT_IS_TOP_LEVEL})
option(BACKTRACK_MPI "Look for MPI, even if no target links backtrack::mpi" ${PROJECT_IS_TOP_LEVEL})
option(BACKTRACK_WERROR "Treat warnings in our own programs as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(cmake/backtrack-components.cmake)
backtrack_find_dependencies(REQUIRED)

add_library(backtrack INTERFACE)
add_library(backtrack::backtrack ALIAS backtrack)
target_compile_features(backtrack INTERFACE cxx_std_20)
target_include_directories(backtrack INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(backtrack INTERFACE range-v3::range-v3 Boost::headers Threads::Threads)
include(cmake/platform-flags.cmake)

backtrack_add_interface(cli)
backtrack_add_precompiled(${PROJECT_SOURCE_DIR}/src)
if(BACKTRACK_MPI OR TARGET MPI::MPI_CXX)
  backtrack_add_mpi()
elseif(NOT PROJECT_IS_TOP_LEVEL)
  cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR}
    CALL backtrack_add_mpi_if_linked ${CMAKE_SOURCE_DIR})
endif()

if(BACKTRACK_EXAMPLES OR BACKTRACK_TESTS OR BACKTRACK_BENCHMARKS)
  include(cmake/programs.cmake)
endif()
if(BACKTRACK_EXAMPLES)
  add_subdirectory(examples)
endif()
if(BACKTRACK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(BACKTRACK_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
if(BACKTRACK_INSTALL)
  include(cmake/install.cmake)
endif()
