# Defines the target layerlint_options, which carries the warnings and sanitizers of our own code,
# and the function layerlint_unity_by_folder.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

add_library(layerlint_options INTERFACE)
target_include_directories(layerlint_options INTERFACE "${PROJECT_SOURCE_DIR}/linter")
target_link_libraries(layerlint_options INTERFACE layerlint_llvm)
# Three warnings are off: our aggregates rely on default member values, Embedded.cpp has a very long
# string, and libstdc++ 12's stable_sort calls a function that libstdc++ itself has deprecated.
target_compile_options(layerlint_options INTERFACE -Wall -Wextra -Wpedantic -Wnon-virtual-dtor
                       -Wno-missing-field-initializers -Wno-overlength-strings -Wno-deprecated-declarations
                       -ffunction-sections -fdata-sections)
if(LAYERLINT_WERROR)
  target_compile_options(layerlint_options INTERFACE -Werror)
endif()

if(LAYERLINT_SANITIZE)
  target_compile_options(layerlint_options INTERFACE -fsanitize=${LAYERLINT_SANITIZE}
                         -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_link_options(layerlint_options INTERFACE -fsanitize=${LAYERLINT_SANITIZE})
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    target_compile_options(layerlint_options INTERFACE
                           "-fsanitize-ignorelist=${CMAKE_CURRENT_LIST_DIR}/sanitizer-ignorelist.txt")
  endif()
  add_library(layerlint_sanitizer_defaults OBJECT "${CMAKE_CURRENT_LIST_DIR}/SanitizerDefaults.cpp")
  target_link_libraries(layerlint_options INTERFACE $<TARGET_OBJECTS:layerlint_sanitizer_defaults>)
endif()
if(LAYERLINT_FUZZERS)
  target_compile_options(layerlint_options INTERFACE -fsanitize=fuzzer-no-link)
  target_link_options(layerlint_options INTERFACE -fsanitize=fuzzer-no-link)
endif()

if(APPLE)
  target_link_options(layerlint_options INTERFACE LINKER:-dead_strip)
else()
  target_link_options(layerlint_options INTERFACE LINKER:--gc-sections)
endif()

# In a unity build, compiles the target's sources of each folder as one translation unit. Most of a
# file's compile time goes to headers and their templates, which are then compiled only once for the
# folder. With LAYERLINT_LARGE_UNITS, neighbouring folders share a unit too.
function(layerlint_unity_by_folder target)
  set(large_unit_bytes 340000) # Such a unit takes about 2 GB to compile.
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  set(bytes ${large_unit_bytes})
  foreach(source IN LISTS sources)
    if(NOT LAYERLINT_LARGE_UNITS OR bytes GREATER_EQUAL large_unit_bytes)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
      string(MAKE_C_IDENTIFIER "${folder}" group)
      set(bytes 0)
    endif()
    file(SIZE "${source}" size)
    math(EXPR bytes "${bytes} + ${size}")
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
