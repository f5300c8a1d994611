# Finds out what is built for, and sets:
#   rust_targets      Rust's names for it: one, but for a universal library of Apple's
#   format            ELF, Mach-O or COFF
#   is_bare           whether it has no operating system
#   system_libraries  what a static library needs there

# Toolchain files differ in the variables that they set, but the compiler always knows.
function(inlay_ask_compiler result)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  get_directory_property(options COMPILE_OPTIONS)
  list(FILTER options INCLUDE REGEX "^-m")
  # The text would be hidden in the intermediate code of link-time optimisation.
  if(MSVC)
    list(APPEND options -GL-)
  else()
    list(APPEND options -fno-lto)
  endif()
  set(probe "${PROJECT_BINARY_DIR}/rust-target.bin")
  try_compile(INLAY_KNOWS_TARGET "${PROJECT_BINARY_DIR}" "${PROJECT_SOURCE_DIR}/ffi/cmake/rust-target.c"
    COMPILE_DEFINITIONS ${options} COPY_FILE "${probe}")
  if(NOT INLAY_KNOWS_TARGET)
    message(FATAL_ERROR "Inlay can't tell Rust's name for what ${CMAKE_C_COMPILER} compiles for. "
      "Set INLAY_RUST_TARGET to one of `rustc --print target-list`.")
  endif()
  file(STRINGS "${probe}" names REGEX "rust target: ")
  list(TRANSFORM names REPLACE ".*rust target: " "")
  list(REMOVE_DUPLICATES names)
  set(${result} ${names} PARENT_SCOPE)
endfunction()

set(rust_targets ${INLAY_RUST_TARGET})
if(NOT rust_targets)
  inlay_ask_compiler(rust_targets)
endif()
message(STATUS "Inlay's Rust target: ${rust_targets}")

set(format ELF)
set(is_bare OFF)
set(system_libraries "")
if(rust_targets MATCHES "-apple-")
  set(format Mach-O)
elseif(rust_targets MATCHES "-windows-")
  set(format COFF)
  set(system_libraries ntdll userenv ws2_32 dbghelp)
elseif(rust_targets MATCHES "-none")
  set(is_bare ON)
elseif(rust_targets MATCHES "-android")
  set(system_libraries dl m)
else()
  set(system_libraries pthread dl m)
endif()
