cmake_minimum_required(VERSION 3.16)
project(play-and-review CXX)

set(INLAY_URL "" CACHE STRING "A git URL to fetch Inlay from; if empty, an installed Inlay is used")
set(INLAY_TAG main CACHE STRING "The tag or commit to fetch")

if(INLAY_URL)
  include(FetchContent)
  FetchContent_Declare(inlay GIT_REPOSITORY ${INLAY_URL} GIT_TAG ${INLAY_TAG})
  FetchContent_MakeAvailable(inlay)
else()
  find_package(inlay 0.1 REQUIRED)
endif()

add_executable(play-and-review main.cpp)
# inlay.hpp needs C++17. The example names fields, as in {.nodes = 5000}, which came with C++20.
target_compile_features(play-and-review PRIVATE cxx_std_20)
# Or inlay::inlay, for the shared library.
target_link_libraries(play-and-review PRIVATE inlay::static)
