# What `cmake --install` and the Debian package hold.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The program, and the files that teach it.
install(TARGETS popsim)
if(TARGET popsim-mpi)
  # Only on request, or the package would depend on an MPI library that few users want.
  install(TARGETS popsim-mpi COMPONENT mpi EXCLUDE_FROM_ALL)
endif()
install(DIRECTORY bots configs examples DESTINATION ${CMAKE_INSTALL_DATADIR}/popsim OPTIONAL PATTERN build EXCLUDE)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES CHANGELOG.md LICENSE README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)

# The man page and the completions.
set(manual ${PROJECT_BINARY_DIR}/manual)
file(MAKE_DIRECTORY ${manual})
add_executable(popsim-write-manual cli/manual/main.cpp)
target_link_libraries(popsim-write-manual PRIVATE popsim::popsim)
popsim_warnings(popsim-write-manual)
add_custom_command(OUTPUT ${manual}/popsim.1 ${manual}/popsim.bash ${manual}/_popsim
  COMMAND popsim-write-manual DEPENDS popsim-write-manual WORKING_DIRECTORY ${manual})
add_custom_target(popsim-manual ALL DEPENDS ${manual}/popsim.1)
install(FILES ${manual}/popsim.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${manual}/popsim.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME popsim)
# Under /usr, Debian's zsh looks in another folder than all others do. The prefix is known only when installing.
install(CODE "
  set(folder site-functions)
  if(EXISTS /etc/debian_version AND CMAKE_INSTALL_PREFIX MATCHES \"/usr$\")
    set(folder vendor-completions)
  endif()
  set(data \"${CMAKE_INSTALL_DATADIR}\")
  cmake_path(ABSOLUTE_PATH data BASE_DIRECTORY \"\${CMAKE_INSTALL_PREFIX}\")
  file(INSTALL \"${manual}/_popsim\" DESTINATION \"\${data}/zsh/\${folder}\")")

# The library, for find_package(popsim).
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/popsim)
install(TARGETS popsim_all popsim_cli popsim_analysis popsim_strategies popsim_sim EXPORT popsim-targets
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/popsim)
install(DIRECTORY analysis cli sim strategies DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/popsim FILES_MATCHING PATTERN *.h)
install(EXPORT popsim-targets NAMESPACE popsim:: DESTINATION ${package_folder})
write_basic_package_version_file(popsim-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/popsim-config.cmake cmake/Dependencies.cmake ${PROJECT_BINARY_DIR}/popsim-config-version.cmake
  DESTINATION ${package_folder})

# The Debian package. Only those who link the library need what it was built with.
file(STRINGS scripts/packages.txt build_packages REGEX "^build .*-dev$")
list(TRANSFORM build_packages REPLACE "^build " "")
list(JOIN build_packages ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The popsim authors")
set(CPACK_PACKAGE_DESCRIPTION "It plays millions of games to show what a rule, a seat or a strategy is worth.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_STRIP_FILES ON)
include(CPack)
