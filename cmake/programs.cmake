# How our own programs are built. None of it reaches a project that uses the library.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# Otherwise clang's lanes keep to AVX2; see docs/traps.md.
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  add_compile_options(-ffp-contract=off)
endif()

function(backtrack_set_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow)
  if(BACKTRACK_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

# backtrack_add_program(name SOURCES ... LIBRARIES ...) builds bin/name.
function(backtrack_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 program "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${program_SOURCES})
  target_link_libraries(${name} PRIVATE ${program_LIBRARIES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  backtrack_set_warnings(${name})
endfunction()
