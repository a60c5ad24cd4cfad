# What tools/run builds a user's own file with. There is a target for each public header, with no
# more of the library than that header needs. All files share these, and so their precompiled headers.
cmake_minimum_required(VERSION 3.22)
project(puzzle LANGUAGES CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

add_subdirectory(../.. backtrack)
target_compile_options(backtrack_searches PRIVATE -O1)  # it has no hot loop

function(add_puzzle header library)
  add_executable(with_${header} EXCLUDE_FROM_ALL "${SOURCE}")
  target_link_libraries(with_${header} PRIVATE ${library})
  target_precompile_headers(with_${header} PRIVATE <backtrack/${header}.hpp> <iostream>)
  target_compile_options(with_${header} PRIVATE -Wall)
endfunction()

add_puzzle(backtrack backtrack_searches)
add_puzzle(cli backtrack_searches)
add_puzzle(constraints backtrack_constraints)
