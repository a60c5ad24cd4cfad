find_package(benchmark CONFIG REQUIRED)

add_library(by_hand STATIC by_hand/masks.cpp by_hand/general.cpp by_hand/dancing_links.cpp
  by_hand/fewer_nodes.cpp by_hand/tilings.cpp)
target_include_directories(by_hand PUBLIC . ../examples)
target_link_libraries(by_hand PUBLIC backtrack::backtrack)
target_compile_options(by_hand PRIVATE -O3)
backtrack_set_warnings(by_hand)

backtrack_add_program(races SOURCES races/mask_arithmetic.cpp races/models.cpp races/questions.cpp
  races/threads.cpp LIBRARIES by_hand benchmark::benchmark_main)
backtrack_add_program(fewer_nodes SOURCES races/fewer_nodes.cpp
  LIBRARIES by_hand benchmark::benchmark_main)
backtrack_add_program(move_puzzles SOURCES races/move_puzzles.cpp
  LIBRARIES backtrack_constraints benchmark::benchmark_main)
target_include_directories(move_puzzles PRIVATE .)
backtrack_add_program(queens_by_hand SOURCES by_hand/queens_main.cpp LIBRARIES by_hand)
target_compile_options(queens_by_hand PRIVATE -O3)
backtrack_add_program(chain SOURCES chain.cpp LIBRARIES by_hand)
backtrack_add_program(golomb SOURCES golomb.cpp LIBRARIES by_hand)
backtrack_add_program(constraints SOURCES constraints.cpp LIBRARIES by_hand backtrack_constraints)
backtrack_add_program(counting SOURCES counting.cpp LIBRARIES by_hand backtrack_constraints)
backtrack_add_program(learning SOURCES learning.cpp LIBRARIES by_hand backtrack_constraints)

if(TARGET backtrack::mpi)
  backtrack_add_program(coordinator SOURCES coordinator.cpp LIBRARIES by_hand backtrack::mpi)
endif()

find_library(GECODE_KERNEL gecodekernel)
if(GECODE_KERNEL)
  set(gecode gecodesearch gecodeminimodel gecodeint gecodekernel gecodesupport)
  backtrack_add_program(gecode_models SOURCES peers/gecode.cpp LIBRARIES by_hand ${gecode})
  backtrack_add_program(gecode_constraints SOURCES peers/gecode_constraints.cpp
    LIBRARIES by_hand ${gecode})
  target_compile_options(gecode_models PRIVATE -O3)
  target_compile_options(gecode_constraints PRIVATE -O3 $<$<CXX_COMPILER_ID:GNU>:-Wno-free-nonheap-object>)
endif()
