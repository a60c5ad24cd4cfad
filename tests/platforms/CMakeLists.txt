# What tools/platforms builds with another toolchain. LIBRARIES is a folder with the headers of Boost
# and range-v3. PROGRAM_OPTIONS is a build of that library, if there is one for this toolchain.
# Without it the command line is only compiled, and the library is tested without it.
cmake_minimum_required(VERSION 3.22)
project(platform_tests LANGUAGES CXX)
enable_testing()
add_compile_options(-O1)

# The packages of this machine would name its own headers.
set(CMAKE_DISABLE_FIND_PACKAGE_Boost ON)
set(CMAKE_DISABLE_FIND_PACKAGE_range-v3 ON)
set(Boost_ROOT ${LIBRARIES})
set(range-v3_ROOT ${LIBRARIES})
if(PROGRAM_OPTIONS)
  add_library(Boost::program_options STATIC IMPORTED)
  set_target_properties(Boost::program_options PROPERTIES IMPORTED_LOCATION ${PROGRAM_OPTIONS})
endif()

set(BACKTRACK_WERROR ON)
add_subdirectory(../.. backtrack)
include(../../cmake/programs.cmake)
add_subdirectory(../../examples examples)
include_directories(.. ../../examples)

backtrack_add_program(lanes_test SOURCES lanes.cpp)
target_compile_options(lanes_test PRIVATE -O2)
add_test(NAME lanes COMMAND lanes_test)

backtrack_add_program(files_test SOURCES files.cpp)
add_test(NAME files COMMAND files_test)

add_library(command_line OBJECT ../../src/cli.cpp)
target_link_libraries(command_line PRIVATE backtrack::backtrack)
target_compile_definitions(command_line PRIVATE BACKTRACK_SEPARATE_COMPILATION)
backtrack_set_warnings(command_line)

backtrack_add_program(differential_test HEADERS_FROM model_headers
  SOURCES ../differential/main.cpp ../differential/scalar_forms.cpp ../differential/mask_forms.cpp
    ../differential/model_form.cpp)
add_test(NAME slow.differential COMMAND differential_test 3000)

backtrack_add_program(checkpoint_tests LIBRARIES backtrack_constraints
  SOURCES boost_test.cpp ../library/stored_checkpoints.cpp ../library/changed_searches.cpp)
target_compile_definitions(checkpoint_tests PRIVATE BACKTRACK_TEST_DATA="${PROJECT_SOURCE_DIR}/../data")
add_test(NAME slow.checkpoints COMMAND checkpoint_tests)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
function(add_script_test name)
  add_test(NAME ${name} COMMAND ${Python3_EXECUTABLE} -B -m unittest ${ARGN}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "BACKTRACK_BIN=${PROJECT_BINARY_DIR}/bin;\
BACKTRACK_EMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR};PYTHONPATH=${PROJECT_SOURCE_DIR}/../programs")
endfunction()

if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  add_script_test(neon test_neon)
endif()
if(PROGRAM_OPTIONS)
  add_script_test(slow.programs test_queens test_long_runs test_stored_checkpoints)
endif()
