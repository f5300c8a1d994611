# Installs the same tree as `make install`.

add_custom_target(inlay-libraries ALL)
add_dependencies(inlay-libraries inlay-static-archive)

get_target_property(static_library inlay-static IMPORTED_LOCATION)
install(FILES "${static_library}" DESTINATION lib)
install(DIRECTORY include/ DESTINATION include)
install(FILES LICENSE-APACHE LICENSE-MIT THIRD-PARTY-NOTICES DESTINATION share/doc/inlay)

if(TARGET inlay-shared)
  install(TARGETS inlay-shared RUNTIME DESTINATION bin LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
  if(MINGW)
    # The name by which Microsoft's linker knows it.
    install(FILES "$<TARGET_LINKER_FILE:inlay-shared>" DESTINATION lib RENAME inlay.lib)
  endif()
endif()

if(INLAY_PROGRAM)
  install(TARGETS inlay-program RUNTIME DESTINATION bin)
  install(FILES "$<TARGET_FILE:inlay-python>" DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)
endif()

set(VERSION ${PROJECT_VERSION})
list(TRANSFORM system_libraries PREPEND -l OUTPUT_VARIABLE SYSTEM_LIBRARIES)
list(JOIN SYSTEM_LIBRARIES " " SYSTEM_LIBRARIES)
foreach(file inlay.pc inlay-config.cmake inlay-config-version.cmake)
  configure_file(ffi/packages/${file}.in ${file} @ONLY)
endforeach()
install(FILES "${PROJECT_BINARY_DIR}/inlay.pc" DESTINATION lib/pkgconfig)
install(FILES "${PROJECT_BINARY_DIR}/inlay-config.cmake" "${PROJECT_BINARY_DIR}/inlay-config-version.cmake"
  DESTINATION lib/cmake/inlay)
