cmake_minimum_required(VERSION 3.21)
project(notes LANGUAGES C)

# With one include folder for all targets, the compiler accepts any header, linked or not.
include_directories(.)

add_library(log log/log.c)
add_library(store store/store.c)
target_link_libraries(store PRIVATE log)
add_executable(notes app/main.c)
target_link_libraries(notes PRIVATE store)

find_package(layerlint REQUIRED)
layerlint_add_check(links ALL)
