backtrack_add_shared_headers(example_headers backtrack_searches)
backtrack_add_shared_headers(model_headers backtrack_constraints)

foreach(puzzle queens chessboard)
  backtrack_add_program(first_${puzzle} SOURCES first_steps/${puzzle}.cpp HEADERS_FROM example_headers)
endforeach()

backtrack_add_program(grid_paths SOURCES grid_paths/main.cpp HEADERS_FROM example_headers)

foreach(puzzle nonogram slitherlink knights_tour job_shop sudoku_generator forced_cells minesweeper
    distinct_queens)
  backtrack_add_program(${puzzle} SOURCES constraints/${puzzle}.cpp HEADERS_FROM model_headers)
  if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-O2")  # they end in a moment, and compile sooner
    target_compile_options(${puzzle} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endforeach()

if(NOT TARGET backtrack::cli)
  message(STATUS "Most examples need Boost.ProgramOptions, which was not found")
  return()
endif()

foreach(puzzle queens chessboard sudoku colouring exact_cover salesman sliding)
  backtrack_add_program(${puzzle} SOURCES ${puzzle}/main.cpp HEADERS_FROM example_headers)
endforeach()

foreach(puzzle latin_square cryptarithm)
  backtrack_add_program(${puzzle} SOURCES ${puzzle}/main.cpp HEADERS_FROM model_headers)
endforeach()

if(TARGET backtrack::mpi)
  backtrack_add_program(queens_mpi SOURCES queens_mpi/main.cpp LIBRARIES backtrack::mpi
    HEADERS_FROM example_headers)
endif()
