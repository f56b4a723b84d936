# Defines layerlint_options: the language, warnings and sanitizers of all our own code.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

add_library(layerlint_options INTERFACE)
target_include_directories(layerlint_options INTERFACE "${PROJECT_SOURCE_DIR}/linter")
target_link_libraries(layerlint_options INTERFACE layerlint_llvm)
# Aggregates here rely on their default member values, and libstdc++ 12's stable_sort calls a
# function that it has itself deprecated.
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
