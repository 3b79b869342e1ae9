# Builds the example: cmake -B build && cmake --build build
cmake_minimum_required(VERSION 3.16)
project(example C)

find_package(inroad REQUIRED HINTS "${CMAKE_CURRENT_SOURCE_DIR}")
add_executable(example example.c)
target_link_libraries(example PRIVATE inroad::inroad)
