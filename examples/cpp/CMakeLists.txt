cmake_minimum_required(VERSION 3.16)
project(self-play CXX)

find_package(inlay 0.1 REQUIRED)

add_executable(self-play main.cpp)
target_compile_features(self-play PRIVATE cxx_std_17)
# Or inlay::inlay, for the shared library.
target_link_libraries(self-play PRIVATE inlay::static)
