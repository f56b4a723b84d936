add_executable(fuzz_tests SeededTest.cpp Targets.cpp)
target_link_libraries(fuzz_tests PRIVATE layerlint_test_support GTest::gtest_main)
target_precompile_headers(fuzz_tests REUSE_FROM layerlint_test_support)
gtest_discover_tests(fuzz_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS fuzz TIMEOUT 300)

if(NOT LAYERLINT_FUZZERS)
  return()
endif()

# Only the parsers are compiled, and none of Clang is linked, so the fuzzers build in a minute.
set(parsers
    config/Selector config/Yaml config/YamlReader findings/Finding findings/Waivers
    graph/IncludeGraph drift/read/DotGraph drift/read/Doxyfile drift/read/HtmlPage drift/read/ImageMap drift/read/MapText
    drift/read/Mermaid drift/read/PageName drift/read/SvgGraph drift/read/XmlCompound support/Encoding support/Glob
    support/InputError support/Paths support/Words workspace/Snapshot)
list(TRANSFORM parsers REPLACE ".+" "${PROJECT_SOURCE_DIR}/linter/\\0.cpp")
add_library(layerlint_fuzzed STATIC EXCLUDE_FROM_ALL Targets.cpp ${parsers})
set_target_properties(layerlint_fuzzed PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(layerlint_fuzzed PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(layerlint_fuzzed SYSTEM PRIVATE "${LAYERLINT_YAML_INCLUDE}"
                           "${LAYERLINT_PUGIXML_INCLUDE}")
target_link_libraries(layerlint_fuzzed PUBLIC layerlint_options
                      PRIVATE ${LAYERLINT_YAML} ${LAYERLINT_PUGIXML})

# `fuzzers` builds fuzz_NAME for each folder of seeds.
add_custom_target(fuzzers)
file(GLOB names RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/seeds" seeds/*)
foreach(name IN LISTS names)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL Fuzzer.cpp)
  target_compile_definitions(fuzz_${name} PRIVATE LAYERLINT_FUZZ_TARGET="${name}")
  target_link_libraries(fuzz_${name} PRIVATE layerlint_fuzzed)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})
endforeach()
