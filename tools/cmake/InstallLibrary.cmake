# What find_package(scopelings) needs. `cmake --install build --component support` installs just it.
include(CMakePackageConfigHelpers)
write_basic_package_version_file("${PROJECT_BINARY_DIR}/scopelingsConfigVersion.cmake"
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES tools/cmake/scopelingsConfig.cmake "${PROJECT_BINARY_DIR}/scopelingsConfigVersion.cmake"
  DESTINATION share/cmake/scopelings COMPONENT support)
install(DIRECTORY tests/support DESTINATION share/scopelings COMPONENT support)
