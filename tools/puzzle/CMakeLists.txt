# What tools/run builds a user's own file with. Every file becomes the same target, so they all use
# the same precompiled headers.
cmake_minimum_required(VERSION 3.22)
project(puzzle LANGUAGES CXX)

add_subdirectory(../.. backtrack)
add_executable(puzzle "${SOURCE}")
target_link_libraries(puzzle PRIVATE backtrack::precompiled)
target_compile_options(puzzle PRIVATE -Wall)
