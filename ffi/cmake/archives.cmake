# Static libraries: cargo's, and from those the ones that programs link.

find_program(INLAY_CARGO cargo HINTS ENV PATH PATHS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin"
  "$ENV{USERPROFILE}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
if(NOT INLAY_CARGO)
  message(FATAL_ERROR "Building Inlay takes Rust 1.94 or later, from https://rustup.rs, and cargo wasn't found. "
    "Without Rust, unpack a release and use find_package(inlay).")
endif()

# The names of the C interface.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/inlay.h)
file(READ include/inlay.h header)
string(REGEX MATCHALL "inlay_[a-z0-9_]+\\(" calls "${header}")
list(TRANSFORM calls REPLACE "\\(" "")

# Adds the target `package`, which has cargo build that, and sets `result` to its archive. It is
# optimised in every configuration, since an engine that isn't is too slow to debug a game with.
function(inlay_run_cargo package library result)
  set(profile release)
  set(features ${INLAY_FEATURES})
  if(is_bare)
    set(profile firmware)
    if(NOT features)
      set(features tiny,panic-handler)
    endif()
  endif()
  set(arguments --locked --package ${package} --lib --crate-type staticlib --profile ${profile})
  if(features)
    list(APPEND arguments --no-default-features --features ${features})
  endif()

  set(file lib${library}.a)
  if(rust_targets MATCHES "-msvc")
    set(file ${library}.lib)
  endif()

  # Make names a job server to its commands, but doesn't let them use it.
  set(environment --unset=MAKEFLAGS --unset=MFLAGS)
  if(CMAKE_OSX_DEPLOYMENT_TARGET AND rust_targets MATCHES "-ios")
    list(APPEND environment IPHONEOS_DEPLOYMENT_TARGET=${CMAKE_OSX_DEPLOYMENT_TARGET})
  elseif(CMAKE_OSX_DEPLOYMENT_TARGET)
    list(APPEND environment MACOSX_DEPLOYMENT_TARGET=${CMAKE_OSX_DEPLOYMENT_TARGET})
  endif()

  set(archives "")
  set(commands "")
  foreach(target IN LISTS rust_targets)
    list(APPEND archives "${INLAY_CARGO_DIR}/${target}/${profile}/${file}")
    list(APPEND commands COMMAND "${CMAKE_COMMAND}" -E env ${environment}
      "${INLAY_CARGO}" rustc ${arguments} --target ${target} --target-dir "${INLAY_CARGO_DIR}")
  endforeach()
  add_custom_target(${package} ${commands} BYPRODUCTS ${archives}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM USES_TERMINAL)
  set(${result} ${archives} PARENT_SCOPE)
endfunction()

# Adds the static library `name` with the functions that follow, out of the `archives` of `package`.
function(inlay_add_static name archives package)
  set(folder "${PROJECT_BINARY_DIR}/${name}.files")
  set(library "${folder}/libinlay.a")
  if(rust_targets MATCHES "-msvc")
    # inlay.lib belongs to the DLL.
    set(library "${folder}/inlay_static.lib")
  endif()

  # In ELF, Rust's archive also defines sqrt, fmod and more, which would take the place of the program's.
  if(is_bare)
    # Flash is too scarce for two of each, so Inlay uses the program's.
    set(commands COMMAND "${CMAKE_COMMAND}" "-DAR=${CMAKE_AR}" "-DARCHIVE=${archives}" "-DLIBRARY=${library}"
      -P "${PROJECT_SOURCE_DIR}/ffi/cmake/own-members.cmake")
  elseif(format STREQUAL ELF)
    # It becomes one object in which only our names are global, so it suits other Rust libraries too.
    # With --gc-sections here, LLD would drop the tables by which a panic is caught.
    list(TRANSFORM ARGN PREPEND --undefined= OUTPUT_VARIABLE roots)
    list(TRANSFORM ARGN PREPEND --keep-global-symbol= OUTPUT_VARIABLE globals)
    set(commands
      COMMAND "${CMAKE_LINKER}" -r --strip-debug ${roots} ${archives} -o inlay.o
      COMMAND "${CMAKE_OBJCOPY}" ${globals} --strip-unneeded
              --remove-section=.group --remove-section=.llvmbc --remove-section=.llvmcmd inlay.o
      COMMAND "${CMAKE_AR}" rcs "${library}" inlay.o)
  elseif(archives MATCHES ";")
    set(commands COMMAND lipo -create ${archives} -output "${library}")
  else()
    set(commands COMMAND "${CMAKE_COMMAND}" -E copy ${archives} "${library}")
  endif()
  file(MAKE_DIRECTORY "${folder}")
  add_custom_command(OUTPUT "${library}" DEPENDS ${archives} ${commands} WORKING_DIRECTORY "${folder}" VERBATIM)
  add_custom_target(${name}-archive DEPENDS "${library}")
  add_dependencies(${name}-archive ${package})

  add_library(${name} STATIC IMPORTED GLOBAL)
  add_dependencies(${name} ${name}-archive)
  set_target_properties(${name} PROPERTIES
    IMPORTED_LOCATION "${library}"
    INTERFACE_INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/include"
    INTERFACE_LINK_LIBRARIES "${system_libraries}")
  # Without this, firmware would pay for the calls that it doesn't make.
  if(is_bare)
    target_link_options(${name} INTERFACE LINKER:--gc-sections)
  endif()
endfunction()
