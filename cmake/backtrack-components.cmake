# The targets beside backtrack::backtrack. The source tree and the installed package both use this,
# so a package has them all wherever it was built. The searches are in functions, which keeps their
# variables from the user's project.

# Defines `target` for a library that is only headers, and has no package file.
function(backtrack_find_headers target header)
  if(TARGET ${target})
    return()
  endif()
  string(MAKE_C_IDENTIFIER "BACKTRACK_${target}_FOLDER" folder)
  find_path(${folder} ${header} HINTS ${ARGN} PATH_SUFFIXES include)
  if(${folder})
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE "${${folder}}")
  endif()
endfunction()

# Sets `missing` to the targets that it couldn't find. Only backtrack::cli needs Program Options.
function(backtrack_find_dependencies missing)
  find_package(Threads QUIET)
  find_package(range-v3 CONFIG QUIET)
  find_package(Boost 1.74 CONFIG QUIET OPTIONAL_COMPONENTS program_options)
  backtrack_find_headers(range-v3::range-v3 range/v3/version.hpp ${range-v3_ROOT})
  backtrack_find_headers(Boost::headers boost/version.hpp ${Boost_ROOT} ${BOOST_ROOT} ENV BOOST_ROOT)
  set(absent "")
  foreach(target Threads::Threads range-v3::range-v3 Boost::headers)
    if(NOT TARGET ${target})
      list(APPEND absent ${target})
    endif()
  endforeach()
  set(${missing} "${absent}" PARENT_SCOPE)
endfunction()

# Defines backtrack::NAME as the library and the further arguments.
function(backtrack_add_interface name)
  if(TARGET backtrack::${name})
    return()
  endif()
  get_target_property(installed backtrack::backtrack IMPORTED)
  if(installed)
    add_library(backtrack::${name} INTERFACE IMPORTED)
    target_link_libraries(backtrack::${name} INTERFACE backtrack::backtrack ${ARGN})
  else()  # a parent project must see it too
    add_library(backtrack_${name} INTERFACE)
    add_library(backtrack::${name} ALIAS backtrack_${name})
    target_link_libraries(backtrack_${name} INTERFACE backtrack::backtrack ${ARGN})
  endif()
endfunction()

function(backtrack_add_cli)
  if(TARGET Boost::program_options)
    backtrack_add_interface(cli Boost::program_options)
  endif()
endfunction()

function(backtrack_add_compiled_part name)
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${ARGN})
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_SCAN_FOR_MODULES OFF)
  target_link_libraries(${name} PUBLIC backtrack::backtrack)
  target_compile_definitions(${name} PUBLIC BACKTRACK_SEPARATE_COMPILATION)
  # Position-independent code could otherwise inline none of its own functions.
  target_compile_options(${name} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
endfunction()

# backtrack::precompiled, and backtrack::precompiled_core, which lacks the constraint solver. Each is
# built by the project that links it, and so with that project's compiler and flags. `folder` has the
# sources. They are imported targets, so that a library that links one can be exported, and then
# refers to it by name.
function(backtrack_add_precompiled folder)
  if(TARGET backtrack::precompiled OR NOT CMAKE_CXX_COMPILER_LOADED)
    return()
  endif()
  backtrack_add_compiled_part(backtrack_searches ${folder}/search.cpp ${folder}/inspection.cpp)
  backtrack_add_compiled_part(backtrack_constraints ${folder}/model.cpp ${folder}/solver.cpp
    ${folder}/constraints.cpp ${folder}/counting.cpp)
  target_compile_definitions(backtrack_constraints PUBLIC BACKTRACK_SEPARATE_SOLVER)
  target_link_libraries(backtrack_constraints INTERFACE backtrack_searches)
  if(TARGET backtrack::cli)
    target_sources(backtrack_searches PRIVATE ${folder}/cli.cpp)
    target_link_libraries(backtrack_searches PUBLIC backtrack::cli)
  endif()
  add_library(backtrack::precompiled_core INTERFACE IMPORTED GLOBAL)
  target_link_libraries(backtrack::precompiled_core INTERFACE backtrack_searches)
  target_precompile_headers(backtrack::precompiled_core INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:<backtrack/cli.hpp$<ANGLE-R>>")
  add_library(backtrack::precompiled INTERFACE IMPORTED GLOBAL)
  target_link_libraries(backtrack::precompiled INTERFACE backtrack::precompiled_core backtrack_constraints)
  target_precompile_headers(backtrack::precompiled INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:<backtrack/constraints.hpp$<ANGLE-R>>")
  if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.28)
    cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR} CALL backtrack_keep_precompiled_header)
  endif()
endfunction()

# Defines backtrack::mpi, if MPI is on this machine.
function(backtrack_add_mpi)
  if(NOT TARGET MPI::MPI_CXX)
    find_package(MPI QUIET COMPONENTS CXX)
  endif()
  if(TARGET MPI::MPI_CXX)
    backtrack_add_interface(mpi MPI::MPI_CXX)
  endif()
endfunction()

# The functions below run once all of the project's targets exist.

function(backtrack_list_targets folder result)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  get_directory_property(subfolders DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(subfolder IN LISTS subfolders)
    backtrack_list_targets("${subfolder}" more)
    list(APPEND targets ${more})
  endforeach()
  set(${result} ${targets} PARENT_SCOPE)
endfunction()

# Sets `result` to the targets that link `library`, directly or through others.
function(backtrack_list_users library result)
  backtrack_list_targets("${CMAKE_SOURCE_DIR}" targets)
  set(users ${library})
  set(before "")
  while(NOT users STREQUAL before)
    set(before "${users}")
    foreach(target IN LISTS targets)
      get_target_property(own ${target} LINK_LIBRARIES)
      get_target_property(passed_on ${target} INTERFACE_LINK_LIBRARIES)
      foreach(user IN LISTS before)
        string(FIND "${own};${passed_on}" "${user}" place)
        if(place GREATER_EQUAL 0 AND NOT target IN_LIST users)
          list(APPEND users ${target})
        endif()
      endforeach()
    endforeach()
  endwhile()
  list(POP_FRONT users)
  set(${result} ${users} PARENT_SCOPE)
endfunction()

# Linking backtrack::mpi asks for it too.
function(backtrack_add_mpi_if_linked)
  backtrack_list_users(backtrack::mpi users)
  if(users)
    backtrack_add_mpi()
  endif()
endfunction()

# g++ ignores a precompiled header in a source that CMake scans for modules. So that is switched off,
# unless the project has modules or has chosen for itself.
function(backtrack_keep_precompiled_header)
  backtrack_list_targets("${CMAKE_SOURCE_DIR}" targets)
  foreach(target IN LISTS targets)
    get_target_property(modules ${target} CXX_MODULE_SETS)
    get_target_property(imports_std ${target} CXX_MODULE_STD)
    if(modules OR imports_std)
      return()
    endif()
  endforeach()
  backtrack_list_users(backtrack::precompiled users)
  foreach(target IN LISTS users)
    get_property(is_chosen TARGET ${target} PROPERTY CXX_SCAN_FOR_MODULES SET)
    if(NOT is_chosen)
      set_target_properties(${target} PROPERTIES CXX_SCAN_FOR_MODULES OFF)
    endif()
  endforeach()
endfunction()
