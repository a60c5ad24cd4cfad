backtrack_add_shared_headers(example_headers)

foreach(puzzle queens chessboard sudoku colouring exact_cover salesman sliding latin_square
    cryptarithm)
  backtrack_add_program(${puzzle} SOURCES ${puzzle}/main.cpp HEADERS_FROM example_headers)
endforeach()

if(TARGET backtrack::mpi)
  backtrack_add_program(queens_mpi SOURCES queens_mpi/main.cpp LIBRARIES backtrack::mpi
    HEADERS_FROM example_headers)
endif()
