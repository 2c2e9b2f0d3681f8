# Every flag that the judge uses is chosen here, and written to toolchain.txt.
set(warning_flags -Wall -Wextra)
set(kit_flags "")
if(SCOPELINGS_WERROR)
  set(kit_flags -Werror)
endif()

separate_arguments(user_flags UNIX_COMMAND "${CMAKE_CXX_FLAGS}")
separate_arguments(compiler_arguments UNIX_COMMAND "${CMAKE_CXX_COMPILER_ARG1}")
separate_arguments(link_flags UNIX_COMMAND "${CMAKE_EXE_LINKER_FLAGS}")
set(compiler "${CMAKE_CXX_COMPILER}" ${compiler_arguments} ${user_flags})

set(compile_flags -std=c++20 -pipe -pthread -fno-pie -D_GLIBCXX_ASSERTIONS ${warning_flags}
  ${answer_defines})
# A starter does not use its parameters yet.
set(answer_flags -Wno-unused-parameter)
if(CMAKE_BUILD_TYPE STREQUAL "Debug")
  list(APPEND compile_flags -g)
  set(library_flags "")
else()
  # Line tables are enough for a sanitizer's report. The given library is linked on every save,
  # and is a third of the size without them and UBSan's tables. It keeps ASan.
  list(APPEND compile_flags -g1)
  set(library_flags -g0 -fno-sanitize=undefined)
endif()
foreach(folder IN LISTS answer_includes)
  list(APPEND compile_flags -isystem "${folder}")
endforeach()

if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  set(precompiled_suffix .pch)
  # Content decides what is rebuilt, so Clang must not compare dates. DWARF 4 suits addr2line.
  list(APPEND compile_flags -Xclang -fno-pch-timestamp -fpch-instantiate-templates
    -fdebug-default-version=4 -ftrivial-auto-var-init=pattern)
else()
  set(precompiled_suffix .gch)
  list(APPEND link_flags -fno-use-linker-plugin)
  if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
    # With this, reading a variable that was never set goes wrong every time, not by luck.
    list(APPEND compile_flags -ftrivial-auto-var-init=pattern)
    # With that and ASan, GCC reports its own temporaries inside fmt. Clang keeps this one fatal.
    set(false_alarms -Wno-error=uninitialized)
  endif()
endif()

# Linking is a good part of each wait, and these two take half the default linker's time.
find_program(SCOPELINGS_FAST_LINKER NAMES ld.gold ld.lld)
if(SCOPELINGS_FAST_LINKER MATCHES "ld\\.([a-z]+)$")
  list(APPEND link_flags -fuse-ld=${CMAKE_MATCH_1})
endif()
list(APPEND link_flags -pthread -no-pie -Wl,--as-needed -Wl,--build-id=none)
# A library from conda brings a newer libstdc++ than the compiler's, which is found at run time.
list(APPEND link_flags -Wl,--allow-shlib-undefined)
add_link_options(-Wl,--allow-shlib-undefined)

# A sandbox shows these folders and no others: not all of /usr, where a kit may be installed.
get_filename_component(compiler_file "${CMAKE_CXX_COMPILER}" REALPATH)
get_filename_component(compiler_prefix "${compiler_file}/../.." ABSOLUTE)
set(folders ${answer_includes} ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES}
  ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
foreach(part IN ITEMS bin lib lib64 libexec)
  list(APPEND folders "/${part}" "/usr/${part}" "${compiler_prefix}/${part}")
endforeach()
foreach(library IN LISTS answer_libraries test_libraries)
  get_filename_component(folder "${library}" DIRECTORY)
  if(NOT folder IN_LIST folders)
    list(APPEND folders "${folder}")
    list(APPEND link_flags "-Wl,-rpath,${folder}")
  endif()
endforeach()
list(REMOVE_DUPLICATES folders)
list(SORT folders)
# For harness/hooks.cpp.
list(APPEND test_libraries -Wl,--wrap=__cxa_throw
  -Wl,--wrap=_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE)

# Sets `result` to whether a program that is built with `flags` runs under `options`. It runs as
# the judge runs it, without address randomisation, where that is allowed.
function(probe result flags options)
  if(${result})
    return()
  endif()
  set(program "${PROJECT_BINARY_DIR}/CMakeFiles/probe")
  file(WRITE "${program}.cpp" "int main() {}\n")
  execute_process(COMMAND ${compiler} ${flags} ${link_flags} "${program}.cpp" -o "${program}"
    RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(NOT failed)
    execute_process(COMMAND env "ASAN_OPTIONS=${options}" sh -c "setarch -R \"$0\" || \"$0\""
      "${program}" RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET TIMEOUT 60)
  endif()
  if(NOT failed)
    set(${result} TRUE CACHE INTERNAL "")
  endif()
endfunction()

set(address_flags -fsanitize=address,undefined -fno-sanitize-recover=all)
set(thread_flags -fsanitize=thread)
set(common_options "handle_abort=1:handle_sigill=1:allow_addr2line=1")
# Without detect_stack_use_after_return, a lambda's dangling capture can pass.
set(asan_options "${common_options}:detect_stack_use_after_return=1:max_allocation_size_mb=512")
string(APPEND asan_options ":quarantine_size_mb=32")

probe(SCOPELINGS_HAS_LSAN "${address_flags}" "detect_leaks=1")
if(NOT SCOPELINGS_HAS_LSAN)
  string(APPEND asan_options ":detect_leaks=0")
  probe(SCOPELINGS_HAS_ASAN "${address_flags}" "detect_leaks=0")
  if(SCOPELINGS_HAS_ASAN)
    message(WARNING "LeakSanitizer does not work here, so leaks will go unseen.")
  else()
    set(address_flags "")
    message(WARNING "AddressSanitizer and UBSan do not work with this toolchain, so answers run "
      "without sanitizers and some memory mistakes will pass. Clang needs libclang-rt-dev.")
  endif()
endif()
probe(SCOPELINGS_HAS_TSAN "${thread_flags}" "")
if(NOT SCOPELINGS_HAS_TSAN)
  set(thread_flags "")
  message(WARNING "ThreadSanitizer does not work here, so data races will go unseen.")
endif()

set(run_environment "ASAN_OPTIONS=${asan_options}" "UBSAN_OPTIONS=print_stacktrace=1"
  "TSAN_OPTIONS=${common_options}:halt_on_error=1:atexit_sleep_ms=0")

set(toolchain_file "${PROJECT_BINARY_DIR}/share/scopelings/toolchain.txt")
file(GENERATE OUTPUT "${toolchain_file}" CONTENT "\
Compiler: ${compiler}
Compile: ${compile_flags}
Answer: ${answer_flags}
Library: ${library_flags}
Kit: ${kit_flags};${false_alarms}
Address: ${address_flags}
Thread: ${thread_flags}
Link: ${link_flags}
Libraries: ${answer_libraries}
Test-libraries: ${test_libraries}
Run-environment: ${run_environment}
Precompiled-suffix: ${precompiled_suffix}
Folders: ${folders}
")
