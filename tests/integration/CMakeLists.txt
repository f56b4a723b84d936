# These tests use the binary that is already built; none compiles it again.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(integration_tests ${sources})
target_compile_definitions(integration_tests PRIVATE LAYERLINT_BUILD_DIR="${PROJECT_BINARY_DIR}"
                           LAYERLINT_VERSION="${PROJECT_VERSION}"
                           LAYERLINT_IS_STATIC=$<BOOL:${LAYERLINT_STATIC}>)
target_include_directories(integration_tests SYSTEM PRIVATE "${LAYERLINT_YAML_INCLUDE}")
target_link_libraries(integration_tests PRIVATE layerlint_test_support GTest::gtest_main
                      ${LAYERLINT_YAML})
target_precompile_headers(integration_tests REUSE_FROM layerlint_test_support)
add_dependencies(integration_tests layerlint)
gtest_discover_tests(integration_tests DISCOVERY_MODE PRE_TEST
                     PROPERTIES LABELS integration TIMEOUT 300)
