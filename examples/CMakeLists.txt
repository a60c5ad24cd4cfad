if(NOT TARGET backtrack::cli)
  message(STATUS "The examples are left out: they need Boost.ProgramOptions")
  return()
endif()

foreach(puzzle queens chessboard sudoku colouring exact_cover)
  backtrack_add_program(${puzzle} SOURCES ${puzzle}/main.cpp LIBRARIES backtrack::cli)
endforeach()

if(TARGET backtrack::mpi)
  backtrack_add_program(queens_mpi SOURCES queens_mpi/main.cpp
    LIBRARIES backtrack::cli backtrack::mpi)
endif()
