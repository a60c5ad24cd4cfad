find_package(Boost CONFIG REQUIRED COMPONENTS unit_test_framework)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

function(backtrack_add_test_program name)
  backtrack_add_program(${name} ${ARGN})
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${name} PRIVATE BACKTRACK_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
  target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  target_link_libraries(${name} PRIVATE Boost::unit_test_framework)
endfunction()

# The suites share most of their template instances, so compiling them together halves the time.
set(suites answers pieces limits threads checkpoints shards sampling
  lanes candidates keys optima verification pictures)
list(TRANSFORM suites REPLACE "(.+)" "library/\\1.cpp" OUTPUT_VARIABLE sources)
backtrack_add_test_program(library_tests SOURCES library/main.cpp ${sources}
  LIBRARIES backtrack::backtrack)
set_target_properties(library_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
foreach(suite IN LISTS suites)
  add_test(NAME library.${suite} COMMAND library_tests --run_test=${suite})
endforeach()
