cmake_minimum_required(VERSION 3.21)
project(layerlint VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A linter for the layers of a C or C++ codebase")

option(LAYERLINT_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(LAYERLINT_WERROR "Treat compiler warnings as errors" OFF)
option(LAYERLINT_FUZZERS "Build the libFuzzer targets (needs Clang)" OFF)
set(LAYERLINT_SANITIZE "" CACHE STRING "The value for -fsanitize=, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
else()
  # Inside another project, layerlint is a tool: its commands stay out of that project's compile
  # database, and it is optimised whatever the build type.
  set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)
  set_directory_properties(PROPERTIES COMPILE_OPTIONS -O2 COMPILE_DEFINITIONS NDEBUG)
endif()

include(GNUInstallDirs)
include(cmake/FindClangParts.cmake)
include(cmake/BuildOptions.cmake)
include(cmake/Embed.cmake)

add_subdirectory(linter)

if(LAYERLINT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
