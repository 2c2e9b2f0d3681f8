find_package(Threads REQUIRED)

# All that a copy of the kit holds, but for exercises/, which is made from the starters.
set(kit_files .clang-format .gitattributes .gitignore CHANGELOG.md CMakeLists.txt CMakePresets.json
  LICENSE README.md scopelings)
set(kit_folders docs mutants solutions tests tools)
string(JOIN " " kit_parts ${kit_files} ${kit_folders})

add_compile_options(${warning_flags} ${kit_flags})
add_compile_definitions(SCOPELINGS_VERSION="${PROJECT_VERSION}" SCOPELINGS_KIT_PARTS="${kit_parts}")

# A learner's first run waits for this build, so the files of a part are compiled as one unit.
function(add_part name)
  list(TRANSFORM ARGN PREPEND "${source_pattern}/tools/" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  add_library(${name} OBJECT ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${name} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(${name} PUBLIC fmt::fmt Threads::Threads)
endfunction()

add_part(judge base/*.cpp system/*.cpp kit/*.cpp build/*.cpp judge/*.cpp analysis/[adhm]*.cpp
  present/render.cpp commands/entry.cpp)
add_part(ctest_jobs commands/ctest_main.cpp)
add_executable(scopelings-judge)
target_link_libraries(scopelings-judge PRIVATE ctest_jobs judge)

# The program adds comfort, and needs more. Where that is missing, ctest still does everything.
find_package(CLI11 QUIET)
find_package(nlohmann_json QUIET)
find_package(LibArchive QUIET)
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp)
if(NOT (CLI11_FOUND AND nlohmann_json_FOUND AND LibArchive_FOUND AND MUSTACHE_INCLUDE_DIR))
  message(STATUS "The scopelings program is left out. It needs CLI11, nlohmann/json, libarchive "
    "and kainjow's Mustache.")
  return()
endif()

add_part(options commands/options.cpp)
target_link_libraries(options PRIVATE CLI11::CLI11)
add_part(reports present/[gjp]*.cpp)
target_link_libraries(reports PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(reports SYSTEM PRIVATE "${MUSTACHE_INCLUDE_DIR}")
add_part(commands analysis/grader.cpp classroom/*.cpp commands/[ghklmpw]*.cpp commands/console.cpp)
target_link_libraries(commands PUBLIC LibArchive::LibArchive)
add_executable(scopelings)
target_link_libraries(scopelings PRIVATE commands judge options reports)

include(cmake/Install.cmake)
