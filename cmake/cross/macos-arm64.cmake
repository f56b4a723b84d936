# The toolchain of `./dev platform macos-arm64`, which only compiles: this machine's Clang, with the
# headers of macOS and of libc++ that come with Zig.

list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES LAYERLINT_CROSS_DIR)
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_CXX_COMPILER_TARGET arm64-apple-macos13.3)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

set(zig "${LAYERLINT_CROSS_DIR}/macos-arm64/zig/lib/zig")
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES "${zig}/libcxx/include" "${zig}/libcxxabi/include"
    /usr/lib/llvm-19/lib/clang/19/include "${zig}/libc/include/any-macos-any")
# The macros stand for libc++'s file __config_site, which Zig leaves out.
add_compile_options(-nostdinc -D_LIBCPP_ABI_VERSION=1 -D_LIBCPP_ABI_NAMESPACE=__1
                    -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_NONE -D_LIBCPP_PSTL_BACKEND_SERIAL)

# The other libraries' headers are the same as for Linux.
set(LAYERLINT_LLVM_HEADERS /usr/lib/llvm-19/include)
set(LAYERLINT_LLVM_LIBRARIES "")
foreach(library YAML PUGIXML CLI11)
  set(LAYERLINT_${library}_INCLUDE "${LAYERLINT_CROSS_DIR}/macos-arm64/include")
endforeach()
set(LAYERLINT_YAML yaml-cpp)
set(LAYERLINT_PUGIXML pugixml)
