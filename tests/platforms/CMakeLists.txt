# What tools/platforms builds with another toolchain: the examples and the differential test, which
# need no compiled library. LIBRARIES is a folder with the headers of Boost and range-v3.
cmake_minimum_required(VERSION 3.22)
project(platform_tests LANGUAGES CXX)
enable_testing()
add_compile_options(-O1)

# The packages of this machine would name its own headers, so these take their place.
foreach(target Boost::headers range-v3::range-v3)
  string(REGEX REPLACE "::.*" "" package ${target})
  set(${package}_DIR ${PROJECT_BINARY_DIR}/packages)
  file(CONFIGURE OUTPUT packages/${package}Config.cmake CONTENT "
    add_library(${target} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${target} INTERFACE \"${LIBRARIES}\")")
  file(CONFIGURE OUTPUT packages/${package}ConfigVersion.cmake
    CONTENT "set(PACKAGE_VERSION_COMPATIBLE TRUE)")
endforeach()

set(BACKTRACK_WERROR ON)
add_subdirectory(../.. backtrack)
include(../../cmake/programs.cmake)
add_subdirectory(../../examples examples)

backtrack_add_program(differential_test HEADERS_FROM example_headers
  SOURCES ../differential/main.cpp ../differential/scalar_forms.cpp ../differential/mask_forms.cpp
    ../differential/model_form.cpp)
target_include_directories(differential_test PRIVATE ..)
add_test(NAME differential COMMAND differential_test 3000)

backtrack_add_program(lanes_test SOURCES lanes.cpp)
target_include_directories(lanes_test PRIVATE ..)
target_compile_options(lanes_test PRIVATE -O2)
add_test(NAME lanes COMMAND lanes_test)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME queens COMMAND ${Python3_EXECUTABLE} -B -m unittest test_platform.Queens
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME other_programs COMMAND ${Python3_EXECUTABLE} -B -m unittest
  test_platform.OtherPrograms test_stored_checkpoints WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(queens other_programs PROPERTIES ENVIRONMENT
  "BACKTRACK_BIN=${PROJECT_BINARY_DIR}/bin;\
BACKTRACK_EMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR};PYTHONPATH=${PROJECT_SOURCE_DIR}/../programs")
