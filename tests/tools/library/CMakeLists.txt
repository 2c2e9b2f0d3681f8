# The test library, used as another project would use it. .ci/library builds this in several ways.
cmake_minimum_required(VERSION 3.22)
project(library_tests LANGUAGES CXX)

add_subdirectory(../../.. scopelings)
find_package(GTest REQUIRED)
find_package(ZLIB REQUIRED)
set(CMAKE_CXX_STANDARD 20)
enable_testing()

add_library(shared_code SHARED shared_code.cpp)
add_library(tour OBJECT tour.cpp)

function(add_program name)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE ${ARGN} GTest::gtest_main)
  add_test(NAME ${name} COMMAND ${name})
endfunction()

add_program(sound_test scopelings::support shared_code tour ZLIB::ZLIB)
add_program(unsound_test scopelings::support shared_code ZLIB::ZLIB)
add_program(unwatched_test tour)
add_program(own_new_test scopelings::support)
