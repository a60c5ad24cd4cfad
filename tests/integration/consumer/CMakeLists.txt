# A project of someone else's. WAY says how it gets Backtrack, and FROM where.
cmake_minimum_required(VERSION 3.22...3.31)
project(consumer LANGUAGES CXX)
enable_testing()

set(Boost_LIBRARIES its_own)

if(WAY STREQUAL "package")
  find_package(backtrack 1.0 REQUIRED ${COMPONENTS})
elseif(WAY STREQUAL "fetch")
  include(FetchContent)
  FetchContent_Declare(backtrack GIT_REPOSITORY ${FROM} GIT_TAG main)
  FetchContent_MakeAvailable(backtrack)
else()
  add_subdirectory(${FROM} backtrack)
endif()

if(NOT Boost_LIBRARIES STREQUAL "its_own")
  message(FATAL_ERROR "Backtrack has changed a variable of this project")
endif()

add_executable(puzzle main.cpp)
target_link_libraries(puzzle PRIVATE backtrack::backtrack)

if(PRECOMPILED)
  target_link_libraries(puzzle PRIVATE backtrack::precompiled_core)

  # Also as a library of its own to install, and with checked containers.
  add_library(solver STATIC EXCLUDE_FROM_ALL main.cpp)
  target_link_libraries(solver PUBLIC backtrack::precompiled)
  install(TARGETS solver EXPORT solver)
  install(EXPORT solver DESTINATION lib)

  add_executable(checked_puzzle main.cpp)
  target_link_libraries(checked_puzzle PRIVATE backtrack::precompiled_core)
  target_compile_definitions(checked_puzzle PRIVATE _GLIBCXX_DEBUG)
endif()

if(WITH_COMPONENTS)
  add_executable(cluster_puzzle ${WITH_COMPONENTS}/queens_mpi/main.cpp)
  target_link_libraries(cluster_puzzle PRIVATE backtrack::cli backtrack::mpi backtrack::precompiled_core)
endif()
