# Installs the headers, the manual and the package files. Nothing installed holds an absolute path,
# unless it is given one.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/backtrack)
set(pkgconfig_folder ${CMAKE_INSTALL_DATADIR}/pkgconfig)

install(DIRECTORY include/backtrack TYPE INCLUDE)
install(DIRECTORY src DESTINATION ${package_folder})
install(FILES README.md CHANGELOG.md LICENSE CONTRIBUTING.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN CMakeLists.txt EXCLUDE)
install(TARGETS backtrack EXPORT backtrack INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT backtrack NAMESPACE backtrack:: FILE backtrack-targets.cmake
  DESTINATION ${package_folder})

# A later release keeps nearly all programs working; CHANGELOG.md has the exceptions.
write_basic_package_version_file(backtrack-config-version.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES cmake/backtrack-config.cmake cmake/backtrack-components.cmake
  ${PROJECT_BINARY_DIR}/backtrack-config-version.cmake DESTINATION ${package_folder})

if(IS_ABSOLUTE ${pkgconfig_folder})
  set(pkgconfig_prefix ${CMAKE_INSTALL_PREFIX})
else()
  file(RELATIVE_PATH pkgconfig_prefix /prefix/${pkgconfig_folder} /prefix)
  string(PREPEND pkgconfig_prefix "\${pcfiledir}/")
endif()
# Appending an absolute path gives that path.
cmake_path(APPEND pkgconfig_includedir "\${prefix}" ${CMAKE_INSTALL_INCLUDEDIR})
foreach(module backtrack backtrack-cli)
  configure_file(cmake/${module}.pc.in ${module}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${module}.pc DESTINATION ${pkgconfig_folder})
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_FILE_NAME backtrack-${PROJECT_VERSION})
  set(CPACK_PACKAGE_CONTACT "The Backtrack maintainers")
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_SOURCE_IGNORE_FILES /build/ /\\\\.git/)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_NAME libbacktrack-dev)
  if(NOT TARGET fzn-backtrack)
    set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE all)
  endif()
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libboost-dev (>= 1.74), libboost-program-options-dev, librange-v3-dev")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libopenmpi-dev, minizinc")
  include(CPack)
endif()
