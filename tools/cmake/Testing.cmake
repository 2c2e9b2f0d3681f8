# Connects ctest to the judge. The list of tests is made each time ctest runs, by tests.cmake.in,
# so a new patch or step needs no configuring.
foreach(script IN ITEMS tests mend_judge around_ctest)
  configure_file("tools/cmake/${script}.cmake.in" "${script}.cmake" @ONLY)
endforeach()
# By a relative name, so that a copy of this folder reads its own, and can say that it is a copy.
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES tests.cmake)

# These are not tests, so a learner sees eight tests and no more.
file(WRITE "${PROJECT_BINARY_DIR}/CTestCustom.cmake" "\
set(CTEST_CUSTOM_PRE_TEST [[\"${CMAKE_COMMAND}\" -Dwhen=before -P around_ctest.cmake]])
set(CTEST_CUSTOM_POST_TEST [[\"${CMAKE_COMMAND}\" -Dwhen=after -P around_ctest.cmake]])
")

if(suite STREQUAL "kit" AND EXISTS "${PROJECT_SOURCE_DIR}/tests/tools")
  add_subdirectory(tests/tools)
endif()
