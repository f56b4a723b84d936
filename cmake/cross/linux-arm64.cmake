# The toolchain of `./dev package linux-arm64`: this machine's Clang, and Debian's arm64 packages.

list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES LAYERLINT_CROSS_DIR)
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_SYSROOT "${LAYERLINT_CROSS_DIR}/linux-arm64/sysroot")
set(CMAKE_CXX_COMPILER_TARGET aarch64-linux-gnu)
set(CMAKE_EXE_LINKER_FLAGS_INIT -fuse-ld=lld-19)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE arm64)

set(llvm "${CMAKE_SYSROOT}/usr/lib/llvm-19")
set(LAYERLINT_LLVM_HEADERS "${llvm}/include")
# lld takes what it needs from these, in any order.
file(GLOB LAYERLINT_LLVM_LIBRARIES "${llvm}/lib/libclang[A-Z]*.a" "${llvm}/lib/libLLVM*.a")
list(APPEND LAYERLINT_LLVM_LIBRARIES z zstd)
