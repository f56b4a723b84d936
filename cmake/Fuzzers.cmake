# The target `fuzzers` builds a libFuzzer program, fuzz_NAME, for each folder of tests/fuzz/seeds.

set(folder "${PROJECT_SOURCE_DIR}/tests/fuzz")
add_library(layerlint_fuzz_targets STATIC EXCLUDE_FROM_ALL "${folder}/Targets.cpp")
# fuzz_tests compiles the same file, and clang-tidy should check it only once.
set_target_properties(layerlint_fuzz_targets PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(layerlint_fuzz_targets PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(layerlint_fuzz_targets PUBLIC layerlint_core)

add_custom_target(fuzzers)
file(GLOB names CONFIGURE_DEPENDS RELATIVE "${folder}/seeds" "${folder}/seeds/*")
foreach(name IN LISTS names)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL "${folder}/Fuzzer.cpp")
  target_compile_definitions(fuzz_${name} PRIVATE LAYERLINT_FUZZ_TARGET="${name}")
  target_link_libraries(fuzz_${name} PRIVATE layerlint_fuzz_targets)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})
endforeach()
