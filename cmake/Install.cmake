# The install rules. No installed file contains the prefix, so an installation can be moved.

include(CMakePackageConfigHelpers)

set(data_folder "${CMAKE_INSTALL_DATADIR}/layerlint")
set(package_folder "${CMAKE_INSTALL_DATADIR}/cmake/layerlint")
set(generated "${PROJECT_BINARY_DIR}/install")

install(TARGETS layerlint)
install(DIRECTORY rules DESTINATION "${data_folder}" FILES_MATCHING PATTERN *.yaml PATTERN *.json)
install(PROGRAMS integrations/git/pre-commit DESTINATION "${data_folder}/hooks")

configure_file(docs/layerlint.1.in "${generated}/layerlint.1" @ONLY)
install(FILES "${generated}/layerlint.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")

configure_package_config_file(integrations/cmake/layerlintConfig.cmake.in
                              "${generated}/layerlintConfig.cmake"
                              INSTALL_DESTINATION "${package_folder}" PATH_VARS CMAKE_INSTALL_BINDIR
                              NO_CHECK_REQUIRED_COMPONENTS_MACRO NO_SET_AND_CHECK_MACRO)
# Any newer version is compatible, and a 32-bit project may use the 64-bit program.
write_basic_package_version_file("${generated}/layerlintConfigVersion.cmake"
                                 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES "${generated}/layerlintConfig.cmake" "${generated}/layerlintConfigVersion.cmake"
        DESTINATION "${package_folder}")
install(DIRECTORY integrations/cmake/ DESTINATION "${package_folder}"
        FILES_MATCHING PATTERN *.cmake PATTERN Subproject.cmake EXCLUDE)
