find_package(Boost CONFIG REQUIRED COMPONENTS unit_test_framework)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# -O1 compiles much faster, and the lanes are optimised in full at any level but -O0.
if(CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT CMAKE_CXX_FLAGS_RELEASE MATCHES "-O0")
  add_compile_options(-O1)
endif()
include_directories(. ../benchmarks ../examples)
add_compile_definitions(BACKTRACK_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data"
  BACKTRACK_PUBLIC_DATA="${PROJECT_SOURCE_DIR}/../shared/data")
link_libraries(Boost::unit_test_framework)

backtrack_add_shared_headers(test_headers backtrack_constraints)
target_precompile_headers(test_headers PRIVATE <boost/test/unit_test.hpp>)

add_custom_target(quick_tests)  # what the tests need that are not labelled slow

# A program of Boost.Test suites, one from each file, and a test for each. The suites share most of
# their template instances, so compiling them together halves the time.
function(backtrack_add_suites name suites)
  list(TRANSFORM suites REPLACE "(.+)" "library/\\1.cpp" OUTPUT_VARIABLE sources)
  backtrack_add_program(${name} SOURCES library/main.cpp ${sources} ${ARGN})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 9)
  add_dependencies(quick_tests ${name})
  foreach(suite IN LISTS suites)
    add_test(NAME library.${suite} COMMAND ${name} --run_test=${suite})
    set_tests_properties(library.${suite} PROPERTIES LABELS ${name} TIMEOUT 300)
  endforeach()
endfunction()

set(suites answers pieces shards sampling stored_checkpoints keys layers lanes probes tables optima
  verification pictures strategies shortest candidates weighted_counts)
backtrack_add_suites(library_tests "${suites}" HEADERS_FROM test_headers)
set(suites limits threads checkpoints restart_strategy changed_searches memory out_of_memory resumable)
backtrack_add_suites(runtime_tests "${suites}" HEADERS_FROM test_headers)
set(suites propagators global_constraints constraint_models model_trees learning solver_queries explanations
  advice model_optima model_checkpoints counting model_layers graph_constraints possible_values
  printing)
backtrack_add_suites(model_tests "${suites}" HEADERS_FROM test_headers)
backtrack_add_suites(header_only_tests "odd_states;machine")

backtrack_add_program(differential_test HEADERS_FROM test_headers
  SOURCES differential/main.cpp differential/scalar_forms.cpp differential/mask_forms.cpp
    differential/model_form.cpp)
add_test(NAME library.differential COMMAND differential_test)
set_tests_properties(library.differential PROPERTIES COST 100)  # the longest starts first
add_dependencies(quick_tests differential_test)
if(EXISTS /dev/shm)  # its thousands of checkpoints needn't wait for a disk
  set_tests_properties(library.differential PROPERTIES ENVIRONMENT TMPDIR=/dev/shm)
endif()

# A Python module of tests, from the folder `programs` or `integration`.
function(backtrack_add_script_test folder name)
  add_test(NAME ${folder}.${name} COMMAND Python3::Interpreter -B -m unittest test_${name}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  set_tests_properties(${folder}.${name} PROPERTIES
    ENVIRONMENT BACKTRACK_BIN=${PROJECT_BINARY_DIR}/bin ${ARGN})
endfunction()

if(TARGET queens)
  backtrack_add_program(own_flags SOURCES programs/own_flags.cpp HEADERS_FROM test_headers)
  get_directory_property(examples DIRECTORY ../examples BUILDSYSTEM_TARGETS)
  list(REMOVE_ITEM examples queens_mpi)
  add_dependencies(quick_tests own_flags ${examples})
  foreach(name first_steps queens chessboard constraint_puzzles sudoku colouring exact_cover salesman
      sliding latin_square cryptarithm command_line long_runs stored_checkpoints machine)
    backtrack_add_script_test(programs ${name})
  endforeach()
  backtrack_add_script_test(programs tree_page LABELS slow)
endif()

if(TARGET fzn-backtrack)
  backtrack_add_program(audit_flatzinc SOURCES programs/audit_flatzinc.cpp
    HEADERS_FROM test_headers)
  backtrack_add_script_test(programs minizinc LABELS slow)
endif()

if(TARGET queens_mpi)
  backtrack_add_program(mpi_tests SOURCES library/main.cpp mpi/cluster.cpp
    LIBRARIES backtrack::mpi HEADERS_FROM test_headers)
  backtrack_add_script_test(programs mpi PROCESSORS 2 LABELS slow)
endif()

foreach(name packaging build_identity headers compile_errors docs vector_width)
  backtrack_add_script_test(integration ${name} LABELS slow TIMEOUT 1200)
endforeach()
