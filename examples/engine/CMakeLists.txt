cmake_minimum_required(VERSION 3.21)
project(engine LANGUAGES CXX)

add_executable(infer
               app/Main.cpp
               src/backends/reference/ReferenceFactory.cpp
               src/backends/unrolled/UnrolledFactory.cpp
               src/layers/DenseLayer.cpp
               src/runtime/Runtime.cpp)
target_compile_features(infer PRIVATE cxx_std_17)
target_include_directories(infer PRIVATE include src)
