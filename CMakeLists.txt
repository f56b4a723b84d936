cmake_minimum_required(VERSION 3.21)

# Under FetchContent or add_subdirectory, layerlint is built separately from the enclosing project.
if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  include(integrations/cmake/Subproject.cmake)
  return()
endif()

project(layerlint VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A linter for the layers of a C or C++ codebase")

option(LAYERLINT_TESTS "Build the tests and benchmarks" ON)
option(LAYERLINT_WERROR "Treat compiler warnings as errors" OFF)
option(LAYERLINT_FUZZERS "Build the libFuzzer targets (needs Clang)" OFF)
option(CMAKE_UNITY_BUILD "Compile each folder as one unit, which more than halves a full build" ON)
option(LAYERLINT_LARGE_UNITS "Join folders too, for a quicker full build and a slower rebuild" OFF)
set(LAYERLINT_SANITIZE "" CACHE STRING "The value for -fsanitize=, such as address,undefined")

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/FindClangParts.cmake)
include(cmake/BuildOptions.cmake)
include(cmake/Embed.cmake)
include(cmake/StaticProgram.cmake)

add_subdirectory(linter)
include(cmake/Install.cmake)
include(cmake/Package.cmake)

if(LAYERLINT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(LAYERLINT_FUZZERS)
  include(cmake/Fuzzers.cmake)
endif()
