cmake_minimum_required(VERSION 3.21)
project(counter LANGUAGES C)
enable_testing()

add_executable(counter app/main.c storage/store.c)
target_include_directories(counter PRIVATE .)

find_package(layerlint REQUIRED)
layerlint_add_check(layers ALL TEST)
