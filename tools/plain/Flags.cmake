# The flags of the steps' targets, as the target `step_flags`. It sets `sanitizer` to a name or "".
include(CheckCXXSourceCompiles)
include(CheckCXXSourceRuns)
option(SCOPELINGS_SANITIZE "Build the steps' targets with AddressSanitizer, if it works here" ON)

add_library(step_flags INTERFACE)
target_include_directories(step_flags INTERFACE
  "${source}/exercises" "${source}/exercises/given" "${source}/tests" "${source}/tests/course")
target_link_libraries(step_flags INTERFACE Threads::Threads)
# Unoptimised whatever the build type, as an optimiser can take a mistake out of the program.
if(MSVC)
  set(address_flags /fsanitize=address /Zi)
  target_compile_options(step_flags INTERFACE /Od /Zi /UNDEBUG /W3 /EHsc /permissive- /bigobj /utf-8)
  target_link_options(step_flags INTERFACE /DEBUG /INCREMENTAL:NO)
  # GoogleTest is built without the sanitizer, and the linker wants these alike in both.
  target_compile_definitions(step_flags INTERFACE _DISABLE_STRING_ANNOTATION _DISABLE_VECTOR_ANNOTATION
    _DISABLE_STL_ANNOTATION)
  string(REGEX REPLACE "/RTC[1csu]+" "" CMAKE_CXX_FLAGS_DEBUG "${CMAKE_CXX_FLAGS_DEBUG}")
else()
  set(address_flags -fsanitize=address,undefined -fno-sanitize-recover=all)
  if(CMAKE_CXX_COMPILER_ID MATCHES "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 15)
    set(leave_out -fno-sanitize=function)  # With it, no coroutine compiles.
  endif()
  list(APPEND address_flags ${leave_out})
  target_compile_options(step_flags INTERFACE -O0 -g -UNDEBUG -U_FORTIFY_SOURCE -Wall -Wextra
    -Wno-unused-parameter)
  target_compile_definitions(step_flags INTERFACE _GLIBCXX_ASSERTIONS)
  if(CMAKE_CXX_COMPILER_ID MATCHES "Clang" OR CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
    target_compile_options(step_flags INTERFACE -ftrivial-auto-var-init=pattern)
  endif()
endif()
if(WIN32)
  target_compile_definitions(step_flags INTERFACE _WIN32_WINNT=0x0A00 NOMINMAX)
  target_link_libraries(step_flags INTERFACE ws2_32)
endif()
if(MINGW)
  # So that the library's own `new` is ours too, and no DLL has to be found.
  target_link_options(step_flags INTERFACE -static)
endif()

set(sanitizer "")
if(SCOPELINGS_SANITIZE)
  string(JOIN " " CMAKE_REQUIRED_FLAGS ${address_flags})
  if(SCOPELINGS_JUDGE)
    set(SCOPELINGS_ASAN_WORKS ON)  # The judge looks for itself, each time that it matters.
  elseif(CMAKE_CROSSCOMPILING OR MSVC)  # Microsoft's needs a PATH that only the tests are given.
    check_cxx_source_compiles("int main() {}" SCOPELINGS_ASAN_WORKS)
  else()
    check_cxx_source_runs("int main() {}" SCOPELINGS_ASAN_WORKS)
  endif()
  unset(CMAKE_REQUIRED_FLAGS)
endif()
if(SCOPELINGS_SANITIZE AND SCOPELINGS_ASAN_WORKS)
  set(sanitizer AddressSanitizer)
  target_compile_options(step_flags INTERFACE ${address_flags})
  if(NOT MSVC)
    target_link_options(step_flags INTERFACE ${address_flags})
  endif()
elseif(NOT MSVC)
  # This form needs no library: undefined behaviour stops the program on the spot.
  target_compile_options(step_flags INTERFACE -fsanitize=undefined -fno-sanitize=vptr
    -fsanitize-undefined-trap-on-error ${leave_out})
endif()
