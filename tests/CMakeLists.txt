find_package(GTest REQUIRED)
include(GoogleTest)

set(LAYERLINT_PRODUCT_DIR "${PROJECT_BINARY_DIR}" CACHE PATH
    "The build folder whose program the integration tests install and package")

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
list(FILTER support_sources EXCLUDE REGEX "Test\\.cpp$")
add_library(layerlint_test_support STATIC ${support_sources})
layerlint_unity_by_folder(layerlint_test_support)
target_include_directories(layerlint_test_support PUBLIC "${PROJECT_SOURCE_DIR}")
target_compile_definitions(layerlint_test_support PUBLIC
                           LAYERLINT_BINARY="${PROJECT_BINARY_DIR}/layerlint"
                           LAYERLINT_BUILD_DIR="${LAYERLINT_PRODUCT_DIR}"
                           LAYERLINT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           LAYERLINT_VERSION="${PROJECT_VERSION}")
# Optimisation and debug information for the tests' own code would double its build time.
target_compile_options(layerlint_test_support PUBLIC -O0 -g0)
target_link_libraries(layerlint_test_support PUBLIC layerlint_core GTest::gmock GTest::gtest)
target_precompile_headers(layerlint_test_support PRIVATE <gmock/gmock.h> <gtest/gtest.h>
                          <llvm/Support/JSON.h> <map> <random> <set> support/Project.h)

# Each folder with a *Test.cpp file is a test area. Its program is AREA_tests, and its tests have
# the CTest label AREA.
file(GLOB areas CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*Test.cpp)
list(TRANSFORM areas REPLACE "/.*" "")
list(REMOVE_DUPLICATES areas)
foreach(area IN LISTS areas)
  file(GLOB sources CONFIGURE_DEPENDS "${area}/*.cpp")
  list(REMOVE_ITEM sources ${support_sources} "${CMAKE_CURRENT_SOURCE_DIR}/fuzz/Fuzzer.cpp")
  add_executable(${area}_tests ${sources})
  layerlint_unity_by_folder(${area}_tests)
  target_link_libraries(${area}_tests PRIVATE layerlint_test_support GTest::gtest_main)
  target_precompile_headers(${area}_tests REUSE_FROM layerlint_test_support)
  add_dependencies(${area}_tests layerlint)
  gtest_discover_tests(${area}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES LABELS ${area} TIMEOUT 300)
endforeach()

add_subdirectory(bench)
add_subdirectory(editors)
add_test(NAME Platforms.ThisOnePassesWhatAllMust
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/platforms/platform_test.py" "${LAYERLINT_PRODUCT_DIR}/layerlint")
set_tests_properties(Platforms.ThisOnePassesWhatAllMust PROPERTIES LABELS integration TIMEOUT 300)
