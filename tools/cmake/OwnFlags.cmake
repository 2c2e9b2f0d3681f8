# Another course's CXXFLAGS must not decide a verdict. Only the flags that say where things are, or
# for which machine to build, are kept.
if(NOT MSVC)
  foreach(variable IN ITEMS CMAKE_CXX_FLAGS CMAKE_EXE_LINKER_FLAGS)
    set(word "(\"[^\"]*\"|'[^']*'|[^ ])+")
    string(REGEX MATCHALL
      " (-(I|L|B|isystem|isysroot|idirafter|target|arch|-sysroot|Wl,-rpath(-link)?) ${word}|-(I|L|B|l|m|isystem|stdlib=|-sysroot=|-target=|-gcc-|fuse-ld=|Wl,-rpath|D_GLIBCXX_USE_CXX11_ABI)${word})"
      kept " ${${variable}}")
    string(JOIN "" ${variable} ${kept})
  endforeach()
endif()
