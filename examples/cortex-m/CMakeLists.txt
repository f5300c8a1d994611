# The tiny firmware again, as a CMake project would build it.
cmake_minimum_required(VERSION 3.20)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_C_FLAGS_INIT "-mcpu=cortex-m0 -mthumb -Os -ffunction-sections -fdata-sections -fno-strict-aliasing")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(firmware C)

set(INLAY ${CMAKE_CURRENT_SOURCE_DIR}/../..)
set(CARGO_DIR ${CMAKE_BINARY_DIR}/cargo CACHE PATH "Where cargo builds")
set(INLAY_LIBRARY ${CMAKE_BINARY_DIR}/libinlay.a)
add_custom_target(inlay BYPRODUCTS ${INLAY_LIBRARY}
    COMMAND ${CMAKE_COMMAND} -E env CARGO_TARGET_DIR=${CARGO_DIR}
            ${INLAY}/tools/targets/library thumbv6m-none-eabi tiny,book,panic-handler ${INLAY_LIBRARY})

add_executable(firmware main.c console.c cortex_m.c microbit.c)
add_dependencies(firmware inlay)
target_compile_definitions(firmware PRIVATE TINY)
target_include_directories(firmware PRIVATE ${INLAY}/include)
target_link_libraries(firmware PRIVATE ${INLAY_LIBRARY})
target_link_options(firmware PRIVATE -nostartfiles --specs=nano.specs -L${CMAKE_CURRENT_SOURCE_DIR} -Ttiny.ld
    LINKER:--gc-sections,-z,noexecstack)
