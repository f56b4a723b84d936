# What FetchContent and add_subdirectory get: layerlint::layerlint and layerlint_add_check.
#
# The program has a build of its own, started when a check first needs it. So the user's languages,
# flags and cross toolchain do not reach it, and its settings, tests, install rules and compile
# commands do not reach the user.

if(TARGET layerlint::layerlint)
  return()
endif()

if(CMAKE_HOST_WIN32)
  message(FATAL_ERROR "layerlint cannot be built on Windows. Install its wheel or its .zip, and use "
                      "find_package(layerlint).")
endif()

set(LAYERLINT_CMAKE_ARGS "" CACHE STRING
    "CMake options for layerlint's own build, such as -DLAYERLINT_LLVM_CONFIG=/path/to/llvm-config")

set(program "${CMAKE_CURRENT_BINARY_DIR}/layerlint")
file(GLOB_RECURSE sources cmake/* linter/* rules/*)
add_custom_command(OUTPUT "${program}"
                   COMMAND sh "${CMAKE_CURRENT_LIST_DIR}/../build-layerlint" "${program}"
                           ${LAYERLINT_CMAKE_ARGS}
                   DEPENDS CMakeLists.txt ${sources}
                   COMMENT "Building layerlint, which takes a few minutes"
                   USES_TERMINAL VERBATIM)
add_custom_target(layerlint_program DEPENDS "${program}")

add_executable(layerlint::layerlint IMPORTED GLOBAL)
set_target_properties(layerlint::layerlint PROPERTIES IMPORTED_LOCATION "${program}")
add_dependencies(layerlint::layerlint layerlint_program)

include("${CMAKE_CURRENT_LIST_DIR}/AddCheck.cmake")
