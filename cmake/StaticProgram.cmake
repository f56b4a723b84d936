# Links the program with no shared library at all, so that one file runs on every Linux. On
# Windows it needs only the system's own DLLs. macOS has no static programs.
#
# The program keeps glibc's allocator. On Arm NN, jemalloc saved no measurable CPU time and used 2 to
# 3 MB more memory.

include(CheckLinkerFlag)

# layerlint_link_statically(TARGET LIBRARY...)
#
# Does nothing, apart from a message, unless the C and C++ libraries and each LIBRARY are archives.
function(layerlint_link_statically target)
  if(MINGW)
    # Every thread gets this size of stack, which is WorkerStackBytes of linter/support/Parallel.h.
    target_link_options(${target} PRIVATE -static LINKER:--stack,0x4000000)
    if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
      target_sources(${target} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/cross/CallOnce.cpp")
    endif()
    return()
  endif()
  # The sanitizers' runtimes need the dynamic loader.
  if(NOT LAYERLINT_STATIC OR LAYERLINT_SANITIZE OR LAYERLINT_FUZZERS
     OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    return()
  endif()
  set(shared ${ARGN})
  list(FILTER shared EXCLUDE REGEX "\\.a$")
  check_linker_flag(CXX -static LAYERLINT_HAS_STATIC_RUNTIME)
  if(NOT LAYERLINT_HAS_STATIC_RUNTIME)
    list(APPEND shared "the C and C++ libraries")
  endif()
  if(shared)
    list(JOIN shared ", " shared)
    message(STATUS "layerlint: not a static program, because there are no archives of: ${shared}")
    return()
  endif()

  # LLVM refers to these functions, for plugins and for `~` in paths, and layerlint uses neither. A
  # static glibc would run them by loading the host's shared libraries, so they fail instead.
  set(stubs "${CMAKE_CURRENT_BINARY_DIR}/StaticStubs.cpp")
  file(CONFIGURE OUTPUT "${stubs}" CONTENT [[
#include <pwd.h>
extern "C" {
void *__wrap_dlopen(const char *, int) { return nullptr; }
int __wrap_getpwnam_r(const char *, passwd *, char *, size_t, passwd **user) { *user = nullptr; return 0; }
int __wrap_getpwuid_r(uid_t, passwd *, char *, size_t, passwd **user) { *user = nullptr; return 0; }
}
]])
  target_sources(${target} PRIVATE "${stubs}")
  target_link_options(${target} PRIVATE -static
                      LINKER:--wrap=dlopen,--wrap=getpwnam_r,--wrap=getpwuid_r)
  set_target_properties(${target} PROPERTIES LAYERLINT_IS_STATIC ON)
endfunction()
