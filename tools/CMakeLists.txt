# All that a copy of the kit holds, but for exercises/, which is made from the starters.
set(kit_files .clang-format .clangd .gitattributes .gitignore CHANGELOG.md CMakeLists.txt CMakePresets.json
  LICENSE README.md compile_flags.txt environment.yml scopelings scopelings.cmake)
set(kit_folders .devcontainer .vscode docs mutants solutions tests tools)
string(JOIN " " kit_parts ${kit_files} ${kit_folders})

# A learner's first run waits for this build, and has no use for its warnings.
add_compile_options(-O0 -pipe)
if(SCOPELINGS_WERROR)
  add_compile_options(${warning_flags} ${kit_flags})
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_compile_options(--param=ggc-min-heapsize=400000)  # It collects its garbage less often.
endif()
add_compile_definitions(SCOPELINGS_VERSION="${PROJECT_VERSION}" SCOPELINGS_KIT_PARTS="${kit_parts}")

# It is quickest as two units of like size, one for each core.
function(add_unit name)
  add_library(${name} OBJECT ${ARGN})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${name} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(${name} PUBLIC fmt::fmt Threads::Threads)
endfunction()

function(find_sources result)
  list(TRANSFORM ARGN PREPEND "${source_pattern}/tools/" OUTPUT_VARIABLE patterns)
  list(TRANSFORM patterns APPEND ".cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "/\\.[^/]*$")  # Such as the ._NAME that macOS adds.
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# The judge's unit needs only fmt.
find_sources(for_judge base/* system/* kit/* build/* judge/* analysis/* present/* commands/entry)
find_sources(for_program kit/progress analysis/playground analysis/quiz present/json_* present/page* commands/*)
find_sources(for_ctest commands/ctest_* commands/step_checks)
find_sources(for_teaching classroom/* present/grade* present/handout* system/sandbox
  commands/authoring commands/grad* commands/handout commands/questions commands/step_checks
  commands/submit commands/teach)
list(FILTER for_program EXCLUDE REGEX "/commands/entry\\.cpp$")
list(REMOVE_ITEM for_program ${for_ctest} ${for_teaching})
list(REMOVE_ITEM for_judge ${for_program} ${for_teaching})

add_unit(judge ${for_judge})
add_unit(ctest_jobs ${for_ctest})
add_executable(scopelings-judge)
target_link_libraries(scopelings-judge PRIVATE ctest_jobs judge)

# The program adds comfort, and needs more. Where that is missing, ctest still does everything.
find_package(LibArchive QUIET)
find_path(SCOPELINGS_JSON_FOLDER nlohmann/json.hpp)
if(NOT (LibArchive_FOUND AND SCOPELINGS_JSON_FOLDER))
  set(severity STATUS)
  if(SCOPELINGS_NEED_PROGRAM)
    set(severity FATAL_ERROR)
  endif()
  message(${severity} "The scopelings program is left out. It needs nlohmann/json and libarchive.")
  return()
endif()

add_unit(program ${for_program})
target_include_directories(program SYSTEM PRIVATE "${SCOPELINGS_JSON_FOLDER}")
add_executable(scopelings)
target_link_libraries(scopelings PRIVATE program judge)

# The same program, with the commands for teaching and handing in. The first passes those on to it.
add_unit(teaching ${for_teaching})
target_include_directories(teaching SYSTEM PRIVATE "${SCOPELINGS_JSON_FOLDER}")
target_link_libraries(teaching PUBLIC LibArchive::LibArchive)
add_executable(scopelings-teach)
target_link_libraries(scopelings-teach PRIVATE teaching program judge)

include(cmake/Install.cmake)
