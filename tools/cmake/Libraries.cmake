# Finds what answers and their tests are built with. The judge runs the compiler itself, so this
# ends in plain lists: answer_includes, answer_defines, answer_libraries and test_libraries.

# A cluster's modules name their libraries in these, which CMake does not search by itself.
string(REPLACE ":" ";" module_includes "$ENV{CPATH}:$ENV{CPLUS_INCLUDE_PATH}")
string(REPLACE ":" ";" module_libraries "$ENV{LIBRARY_PATH}")
list(FILTER module_includes INCLUDE REGEX "^/")
list(FILTER module_libraries INCLUDE REGEX "^/")
list(APPEND CMAKE_INCLUDE_PATH ${module_includes})
list(APPEND CMAKE_LIBRARY_PATH ${module_libraries})
foreach(folder IN LISTS module_includes)
  get_filename_component(prefix "${folder}/.." ABSOLUTE)
  list(APPEND CMAKE_PREFIX_PATH "${prefix}")
endforeach()

find_package(fmt QUIET)
find_package(GTest QUIET)
find_package(httplib CONFIG QUIET)
find_package(SQLite3 QUIET)

if(NOT httplib_FOUND)
  # Debian's is a compiled library whose flags change its classes' layout, and it has no CMake
  # package.
  find_package(PkgConfig QUIET)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(httplib QUIET cpp-httplib)
  endif()
endif()

if(NOT httplib_FOUND)
  find_path(httplib_INCLUDE_DIRS httplib.h)  # It can be that one header.
  set(httplib_FOUND "${httplib_INCLUDE_DIRS}")
endif()

foreach(package IN ITEMS fmt GTest httplib)
  if(NOT ${package}_FOUND)
    message(FATAL_ERROR "${package} was not found. On Debian and Ubuntu:\n"
      "  sudo apt-get install libfmt-dev libgtest-dev libgmock-dev libcpp-httplib-dev pkg-config")
  endif()
endforeach()

macro(use_library target libraries)
  get_target_property(type ${target} TYPE)
  get_target_property(includes ${target} INTERFACE_INCLUDE_DIRECTORIES)
  get_target_property(defines ${target} INTERFACE_COMPILE_DEFINITIONS)
  if(includes)
    list(APPEND answer_includes ${includes})
  endif()
  # A header-only cpp-httplib needs none of its optional parts, and so none of their defines.
  if(NOT type STREQUAL "INTERFACE_LIBRARY")
    get_target_property(file ${target} LOCATION)
    list(APPEND ${libraries} "${file}")
    if(defines)
      list(APPEND answer_defines "-D$<JOIN:$<TARGET_PROPERTY:${target},INTERFACE_COMPILE_DEFINITIONS>,$<SEMICOLON>-D>")
    endif()
  endif()
endmacro()

use_library(fmt::fmt answer_libraries)
if(TARGET GTest::gmock)
  use_library(GTest::gmock test_libraries)  # For a hunt that uses its matchers.
endif()
use_library(GTest::gtest test_libraries)
if(TARGET httplib::httplib)
  use_library(httplib::httplib answer_libraries)
else()
  list(APPEND answer_includes ${httplib_INCLUDE_DIRS})
  list(APPEND answer_defines ${httplib_CFLAGS_OTHER})
  list(APPEND answer_libraries ${httplib_LINK_LIBRARIES})
endif()
# From 0.17 to 0.30, the inline part of a compiled cpp-httplib calls OpenSSL itself.
find_library(SCOPELINGS_CRYPTO crypto)
if(SCOPELINGS_CRYPTO AND answer_libraries MATCHES "httplib")
  list(APPEND answer_libraries "${SCOPELINGS_CRYPTO}")
endif()
if(SQLite3_FOUND)
  list(APPEND answer_includes ${SQLite3_INCLUDE_DIRS})
  list(APPEND answer_libraries ${SQLite3_LIBRARIES})
else()
  message(STATUS "SQLite was not found, so the steps that need it are left out (libsqlite3-dev).")
endif()
list(REMOVE_ITEM answer_includes ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
# CMake counts these as implicit, but the judge's compiler inherits no such variable.
list(REMOVE_ITEM module_includes /usr/include)
list(PREPEND answer_includes ${module_includes})
list(REMOVE_DUPLICATES answer_includes)
