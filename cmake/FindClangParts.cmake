# Defines layerlint_llvm (headers and the Support library), layerlint_clang (Clang's
# libraries) and LAYERLINT_BUILTIN_HEADERS (the folder of stddef.h and the like).
#
# The archives are named here because CMake's own Clang targets pull in libLLVM.so, which triples
# the start-up time and ties the binary to an installed LLVM.

set(LAYERLINT_LLVM_VERSION "" CACHE STRING "The LLVM to build with: 19 or 22. Empty takes the first found.")
option(LAYERLINT_STATIC "Link statically, as far as the libraries have archives" ON)

# Prefers lib<name>.a if LAYERLINT_STATIC is on.
function(find_linkable variable name)
  set(names ${name})
  if(LAYERLINT_STATIC)
    list(PREPEND names lib${name}.a)
  endif()
  find_library(${variable} NAMES ${names} REQUIRED)
endfunction()

add_library(layerlint_llvm INTERFACE)
add_library(layerlint_clang INTERFACE)

# A cross build has no llvm-config to run, so its toolchain file in cross/ says where LLVM is.
if(DEFINED LAYERLINT_LLVM_LIBRARIES)
  set(llvm_major 19)
  set(LAYERLINT_BUILTIN_HEADERS /usr/lib/llvm-19/lib/clang/19/include)
  target_include_directories(layerlint_llvm SYSTEM INTERFACE ${LAYERLINT_LLVM_HEADERS})
  target_link_libraries(layerlint_llvm INTERFACE ${LAYERLINT_LLVM_LIBRARIES})
  return()
endif()

set(versions 19 22)
if(LAYERLINT_LLVM_VERSION)
  set(versions ${LAYERLINT_LLVM_VERSION})
endif()
set(names "")
set(hints "")
foreach(version IN LISTS versions)
  list(APPEND names llvm-config-${version})
  list(APPEND hints /usr/lib/llvm-${version}/bin /usr/lib/llvm${version}/bin
       /usr/lib64/llvm${version}/bin /opt/homebrew/opt/llvm@${version}/bin
       /usr/local/opt/llvm@${version}/bin)
endforeach()
find_program(LAYERLINT_LLVM_CONFIG NAMES ${names} llvm-config HINTS ${hints}
             DOC "The llvm-config of the LLVM to build with")

set(install_hint "On Debian 12: apt install clang-19 libclang-19-dev llvm-19-dev libclang-cpp19-dev. \
Elsewhere, pass -DLAYERLINT_LLVM_CONFIG=/path/to/llvm-config.")
if(NOT LAYERLINT_LLVM_CONFIG)
  message(FATAL_ERROR "layerlint needs LLVM and Clang 19 or 22. ${install_hint}")
endif()

function(ask_llvm_config variable)
  execute_process(COMMAND "${LAYERLINT_LLVM_CONFIG}" ${ARGN} OUTPUT_VARIABLE output
                  RESULT_VARIABLE failed OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(failed)
    set(output "")
  endif()
  set(${variable} "${output}" PARENT_SCOPE)
endfunction()

ask_llvm_config(llvm_version --version)
ask_llvm_config(llvm_include --includedir)
ask_llvm_config(llvm_lib --libdir)
ask_llvm_config(llvm_rtti --has-rtti)
string(REGEX MATCH "^[0-9]+" llvm_major "${llvm_version}")
if(NOT llvm_major IN_LIST versions OR NOT EXISTS "${llvm_include}/clang/Lex/Preprocessor.h")
  set(found "${LAYERLINT_LLVM_CONFIG}")
  unset(LAYERLINT_LLVM_CONFIG CACHE)
  message(FATAL_ERROR "layerlint needs LLVM 19 or 22 with Clang's headers, but ${found} is "
                      "${llvm_version}, or lacks them. ${install_hint}")
endif()
find_path(LAYERLINT_BUILTIN_HEADERS stddef.h NO_DEFAULT_PATH REQUIRED
          PATHS "${llvm_lib}/clang/${llvm_major}/include" "/usr/lib/clang/${llvm_major}/include")

# Debian's libc++ packages put a cxxabi.h and an unwind.h beside LLVM's folders, where they would
# shadow those of the compiler's own library.
if(EXISTS "${llvm_include}/cxxabi.h" OR EXISTS "${llvm_include}/unwind.h")
  set(links "${CMAKE_CURRENT_BINARY_DIR}/llvm-headers")
  file(MAKE_DIRECTORY "${links}")
  foreach(folder llvm llvm-c clang clang-c)
    file(CREATE_LINK "${llvm_include}/${folder}" "${links}/${folder}" SYMBOLIC)
  endforeach()
  set(llvm_include "${links}")
endif()

target_include_directories(layerlint_llvm SYSTEM INTERFACE "${llvm_include}")
find_package(Threads REQUIRED)

ask_llvm_config(support_archives --link-static --libfiles support)
if(LAYERLINT_STATIC AND support_archives AND EXISTS "${llvm_lib}/libclangLex.a")
  ask_llvm_config(other_archives --link-static --libfiles option targetparser frontendopenmp
                  frontenddriver frontendhlsl profiledata windowsdriver)
  set(clang_archives "")
  foreach(part Tooling Index Format ToolingInclusionsStdlib ToolingInclusions ToolingCore Rewrite
               Frontend Driver Options Parse Serialization Sema APINotes Edit
               AnalysisLifetimeSafety Analysis ASTMatchers AST Support Lex Basic)
    if(EXISTS "${llvm_lib}/libclang${part}.a")
      list(APPEND clang_archives "${llvm_lib}/libclang${part}.a")
    endif()
  endforeach()
  separate_arguments(support_archives UNIX_COMMAND "${support_archives}")
  separate_arguments(other_archives UNIX_COMMAND "${other_archives}")
  find_linkable(LAYERLINT_ZLIB z)
  find_linkable(LAYERLINT_ZSTD zstd)
  target_link_libraries(layerlint_llvm INTERFACE ${support_archives} ${LAYERLINT_ZLIB}
                        ${LAYERLINT_ZSTD} Threads::Threads ${CMAKE_DL_LIBS})
  # GNU ld reads each archive once, in order. other_archives ends with LLVM's Support library, so
  # zlib and zstd, which Support needs, have to follow it again.
  target_link_libraries(layerlint_clang INTERFACE ${clang_archives} ${other_archives}
                        ${LAYERLINT_ZLIB} ${LAYERLINT_ZSTD} layerlint_llvm)
  message(STATUS "layerlint: LLVM ${llvm_version}, linked statically")
else()
  find_library(LAYERLINT_LLVM_SHARED NAMES LLVM-${llvm_major} LLVM HINTS "${llvm_lib}" REQUIRED)
  find_library(LAYERLINT_CLANG_SHARED clang-cpp HINTS "${llvm_lib}" REQUIRED)
  target_link_libraries(layerlint_llvm INTERFACE ${LAYERLINT_LLVM_SHARED} Threads::Threads)
  target_link_libraries(layerlint_clang INTERFACE ${LAYERLINT_CLANG_SHARED} layerlint_llvm)
  message(STATUS "layerlint: LLVM ${llvm_version}, linked dynamically")
endif()
if(NOT llvm_rtti STREQUAL "YES")
  message(FATAL_ERROR "layerlint needs an LLVM that was built with LLVM_ENABLE_RTTI=ON.")
endif()
