# How our own programs are built. None of it reaches a project that uses the library.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# Otherwise clang's lanes keep to AVX2; see docs/speed.md.
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  add_compile_options(-ffp-contract=off)
endif()

function(backtrack_set_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow)
  if(BACKTRACK_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

# It has no hot loop, and compiles a third sooner.
if(CMAKE_BUILD_TYPE STREQUAL "Release" AND CMAKE_CXX_FLAGS_RELEASE MATCHES "-O2")
  target_compile_options(backtrack_searches PRIVATE -O1)
endif()

# Their files share most of their headers. Two batches of the solver keep two cores busy.
set_target_properties(backtrack_searches PROPERTIES UNITY_BUILD ON)
set_target_properties(backtrack_constraints PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 2)

backtrack_set_warnings(backtrack_searches)
backtrack_set_warnings(backtrack_constraints)

# Each target that links backtrack::precompiled would precompile the headers for itself. Ours use
# those of a target that has nothing else, and that is built with their flags. `library` is
# backtrack_searches, or backtrack_constraints for programs that have constraint models.
function(backtrack_add_shared_headers name library)
  file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE ${library})
  set_target_properties(${name} PROPERTIES BACKTRACK_LIBRARY ${library})
  target_precompile_headers(${name} PRIVATE <backtrack/cli.hpp>)
  if(library STREQUAL backtrack_constraints)
    target_precompile_headers(${name} PRIVATE <backtrack/constraints.hpp>)
  endif()
  backtrack_set_warnings(${name})
endfunction()

# backtrack_add_program(name SOURCES ... [LIBRARIES ...] [HEADERS_FROM target]) builds bin/name.
# HEADERS_FROM names shared headers, and links the compiled library that they belong to.
function(backtrack_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 program "" HEADERS_FROM "SOURCES;LIBRARIES")
  add_executable(${name} ${program_SOURCES})
  target_link_libraries(${name} PRIVATE backtrack::backtrack ${program_LIBRARIES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  backtrack_set_warnings(${name})
  if(program_HEADERS_FROM)
    get_target_property(library ${program_HEADERS_FROM} BACKTRACK_LIBRARY)
    target_link_libraries(${name} PRIVATE ${library})
    target_precompile_headers(${name} REUSE_FROM ${program_HEADERS_FROM})
  endif()
endfunction()
