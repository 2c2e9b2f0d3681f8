# For find_package(scopelings). The library is installed as source, and built with the project.
if(NOT TARGET scopelings::support)
  get_filename_component(scopelings_support "${CMAKE_CURRENT_LIST_DIR}/../../scopelings/support" ABSOLUTE)
  add_subdirectory("${scopelings_support}" "${CMAKE_BINARY_DIR}/scopelings-support" EXCLUDE_FROM_ALL)
endif()
