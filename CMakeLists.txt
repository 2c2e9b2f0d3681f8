cmake_minimum_required(VERSION 3.22)
project(scopelings VERSION 0.3.0 LANGUAGES CXX
  DESCRIPTION "A C++20 worksheet on resource lifecycles and scope guards")

# Another project gets the test library, and nothing else.
if(NOT PROJECT_IS_TOP_LEVEL)
  add_subdirectory(tests/support)
  return()
endif()

set(SCOPELINGS_SUITE "" CACHE STRING
  "What ctest runs: learner, mutants or kit. Empty means kit, or learner without solutions/")
option(SCOPELINGS_NEED_PROGRAM "Stop if the scopelings program cannot be built" OFF)
option(SCOPELINGS_WERROR "Make warnings in the kit's own code fatal" $ENV{SCOPELINGS_WERROR})

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(FATAL_ERROR "scopelings needs Linux. On Windows use WSL 2; on macOS, a Linux container.")
endif()
if(PROJECT_SOURCE_DIR STREQUAL PROJECT_BINARY_DIR)
  message(FATAL_ERROR "Build in a folder of its own: cmake --preset learn")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# For globs: the kit's path is text, whatever it holds that would be taken for a pattern.
string(REGEX REPLACE "([][*?])" "[\\1]" source_pattern "${PROJECT_SOURCE_DIR}")

include(tools/cmake/Libraries.cmake)
include(tools/cmake/Toolchain.cmake)
include(tools/cmake/InstallLibrary.cmake)
add_subdirectory(tools)
enable_testing()
include(tools/cmake/Testing.cmake)
