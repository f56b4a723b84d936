find_package(GTest REQUIRED)
include(GoogleTest)

# One program for each folder of *Test.cpp files, which keeps links short.
add_library(layerlint_test_support STATIC support/Project.cpp)
target_include_directories(layerlint_test_support PUBLIC "${PROJECT_SOURCE_DIR}")
target_compile_definitions(layerlint_test_support PUBLIC
                           LAYERLINT_BINARY="${PROJECT_BINARY_DIR}/layerlint"
                           LAYERLINT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimising test code would double the time that it takes to build.
target_compile_options(layerlint_test_support PUBLIC -O0)
target_link_libraries(layerlint_test_support PUBLIC layerlint_core GTest::gmock GTest::gtest)
target_precompile_headers(layerlint_test_support PRIVATE <gmock/gmock.h> <gtest/gtest.h>
                          <llvm/Support/JSON.h> <map> <random> <set>)

foreach(area scan rules drift report cli)
  file(GLOB sources CONFIGURE_DEPENDS "${area}/*.cpp")
  if(NOT sources)
    continue()
  endif()
  add_executable(${area}_tests ${sources})
  target_link_libraries(${area}_tests PRIVATE layerlint_test_support GTest::gtest_main)
  target_precompile_headers(${area}_tests REUSE_FROM layerlint_test_support)
  if(TARGET layerlint)
    add_dependencies(${area}_tests layerlint)
  endif()
  gtest_discover_tests(${area}_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${area} TIMEOUT 300)
endforeach()

foreach(folder integration fuzz bench)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt")
    add_subdirectory(${folder})
  endif()
endforeach()
