find_package(Boost CONFIG REQUIRED COMPONENTS unit_test_framework)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# -O1 compiles much faster, and the lanes are optimised in full at any level but -O0.
if(CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT CMAKE_CXX_FLAGS_RELEASE MATCHES "-O0")
  set(test_optimisation -O1)
endif()

function(backtrack_add_test_program name)
  backtrack_add_program(${name} ${ARGN})
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${name} PRIVATE BACKTRACK_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
  target_compile_options(${name} PRIVATE ${test_optimisation})
  target_link_libraries(${name} PRIVATE Boost::unit_test_framework)
endfunction()

# The suites share most of their template instances, so compiling them together halves the time.
set(suites answers pieces limits threads checkpoints shards sampling
  stored_checkpoints machine lanes odd_states candidates keys optima verification pictures)
list(TRANSFORM suites REPLACE "(.+)" "library/\\1.cpp" OUTPUT_VARIABLE sources)
backtrack_add_test_program(library_tests SOURCES library/main.cpp ${sources}
  LIBRARIES backtrack::backtrack)
set_target_properties(library_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
foreach(suite IN LISTS suites)
  add_test(NAME library.${suite} COMMAND library_tests --run_test=${suite})
endforeach()

backtrack_add_test_program(differential_test LIBRARIES backtrack::backtrack
  SOURCES differential/main.cpp differential/scalar_forms.cpp differential/mask_forms.cpp)
add_test(NAME library.differential COMMAND differential_test)

# A Python module of tests, from the folder `programs` or `integration`.
function(backtrack_add_script_test folder name)
  add_test(NAME ${folder}.${name} COMMAND Python3::Interpreter -B -m unittest test_${name}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  set_tests_properties(${folder}.${name} PROPERTIES
    ENVIRONMENT BACKTRACK_BIN=${PROJECT_BINARY_DIR}/bin ${ARGN})
endfunction()

if(TARGET queens)
  backtrack_add_test_program(own_flags SOURCES programs/own_flags.cpp LIBRARIES backtrack::cli)
  foreach(name queens chessboard sudoku colouring exact_cover command_line long_runs
      stored_checkpoints machine)
    backtrack_add_script_test(programs ${name})
  endforeach()
  backtrack_add_script_test(programs tree_page LABELS slow)
endif()

if(TARGET queens_mpi)
  backtrack_add_test_program(mpi_tests SOURCES mpi/cluster.cpp LIBRARIES backtrack::mpi)
  backtrack_add_script_test(programs mpi PROCESSORS 2)
endif()

foreach(name headers compile_errors packaging docs)
  backtrack_add_script_test(integration ${name} LABELS slow TIMEOUT 1200)
endforeach()
