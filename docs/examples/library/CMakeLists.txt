cmake_minimum_required(VERSION 3.22)
project(packer LANGUAGES CXX)

find_package(scopelings QUIET)
if(NOT scopelings_FOUND)
  include(FetchContent)
  FetchContent_Declare(scopelings GIT_REPOSITORY "${KIT}" GIT_TAG HEAD)
  FetchContent_MakeAvailable(scopelings)
endif()
find_package(GTest REQUIRED)
find_package(ZLIB REQUIRED)

add_executable(packer_test packer_test.cpp)
target_link_libraries(packer_test PRIVATE scopelings::support GTest::gtest_main ZLIB::ZLIB)
