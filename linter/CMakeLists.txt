find_linkable(LAYERLINT_YAML yaml-cpp)
find_linkable(LAYERLINT_PUGIXML pugixml)
find_path(LAYERLINT_YAML_INCLUDE yaml-cpp/yaml.h REQUIRED)
find_path(LAYERLINT_PUGIXML_INCLUDE pugixml.hpp REQUIRED)
find_path(LAYERLINT_CLI11_INCLUDE CLI/CLI.hpp REQUIRED)

layerlint_embed(layerlint_embedded FOLDERS
                include "${LAYERLINT_BUILTIN_HEADERS}"
                rules "${PROJECT_SOURCE_DIR}/rules"
                cmake "${PROJECT_SOURCE_DIR}/integrations/cmake"
                report "${CMAKE_CURRENT_SOURCE_DIR}/report/page")

# All folders form one library. The rules in .layerlint.yaml enforce the layers between them.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/cli/Main\\.cpp$")
add_library(layerlint_core STATIC ${sources})
layerlint_unity_by_folder(layerlint_core)
# The macros of <windows.h> must not reach other files.
set_source_files_properties(support/SystemWindows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(layerlint_core PRIVATE $<TARGET_OBJECTS:layerlint_embedded>)
target_compile_definitions(layerlint_core PRIVATE LAYERLINT_VERSION="${PROJECT_VERSION}")
target_include_directories(layerlint_core SYSTEM PUBLIC "${LAYERLINT_YAML_INCLUDE}"
                           "${LAYERLINT_PUGIXML_INCLUDE}" "${LAYERLINT_CLI11_INCLUDE}")
target_link_libraries(layerlint_core PUBLIC layerlint_options layerlint_clang
                      ${LAYERLINT_YAML} ${LAYERLINT_PUGIXML})
target_precompile_headers(layerlint_core PRIVATE support/Precompiled.h)

add_executable(layerlint cli/Main.cpp)
target_link_libraries(layerlint PRIVATE layerlint_core)
layerlint_link_statically(layerlint ${LAYERLINT_YAML} ${LAYERLINT_PUGIXML} ${LAYERLINT_ZLIB}
                          ${LAYERLINT_ZSTD} ${LAYERLINT_LLVM_SHARED})
# The generator expression stops multi-config generators from appending a folder such as Release/.
set_target_properties(layerlint PROPERTIES UNITY_BUILD OFF
                      RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")
