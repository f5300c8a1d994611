# Gives inlay::inlay, the shared library, and inlay::static to FetchContent and add_subdirectory.
# Cargo makes an archive, which takes no linker, and the project's own toolchain links the rest.
# docs/platforms.md is the guide.
cmake_minimum_required(VERSION 3.16...3.31)

file(STRINGS Cargo.toml version REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(inlay VERSION ${version} LANGUAGES C)

set(INLAY_RUST_TARGET "" CACHE STRING "Rust's name for the target; if empty, the C compiler is asked")
set(INLAY_FEATURES "" CACHE STRING "Cargo features in place of the defaults, parted by commas")
set(INLAY_CARGO_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
option(INLAY_STATIC_ONLY "Make inlay::inlay the static library too" OFF)
option(INLAY_PROGRAM "Also build the inlay program, and the library of the Python wheel" OFF)

include(ffi/cmake/target.cmake)
include(ffi/cmake/archives.cmake)
include(ffi/cmake/linking.cmake)

if(is_bare OR INLAY_FEATURES)
  set(INLAY_STATIC_ONLY ON)
endif()
if(INLAY_PROGRAM AND INLAY_STATIC_ONLY)
  message(FATAL_ERROR "INLAY_PROGRAM needs a system with shared libraries, and the default features")
endif()

if(INLAY_PROGRAM)
  inlay_run_cargo(inlay-uci inlay_uci program_archive)
  inlay_add_static(inlay-program-static "${program_archive}" inlay-uci ${calls} inlay_program)
  inlay_add_shared(inlay-python inlay_uci inlay-program-static ${calls} inlay_program)
  inlay_add_program(inlay-program inlay-program-static)
endif()

# The program's crate has the C interface too. Where a linker can drop the rest, that saves a build.
if(INLAY_PROGRAM AND format STREQUAL ELF)
  inlay_add_static(inlay-static "${program_archive}" inlay-uci ${calls})
else()
  inlay_run_cargo(inlay-ffi inlay library_archive)
  inlay_add_static(inlay-static "${library_archive}" inlay-ffi ${calls})
endif()
add_library(inlay::static ALIAS inlay-static)

if(INLAY_STATIC_ONLY)
  add_library(inlay::inlay ALIAS inlay-static)
else()
  inlay_add_shared(inlay-shared inlay inlay-static ${calls})
  # The interface only grows, so this never changes.
  set_target_properties(inlay-shared PROPERTIES SOVERSION 0)
  add_library(inlay::inlay ALIAS inlay-shared)
endif()

if(is_top_level)
  include(ffi/cmake/install.cmake)
endif()
