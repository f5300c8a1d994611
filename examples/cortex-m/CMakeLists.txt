# The tiny firmware again, as a CMake project would build it.
cmake_minimum_required(VERSION 3.20)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_C_FLAGS_INIT "-mcpu=cortex-m0 -mthumb -Os -ffunction-sections -fdata-sections -fno-strict-aliasing")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(firmware C)

set(INLAY_FEATURES tiny,book,panic-handler CACHE STRING "")
add_subdirectory(../.. inlay)

add_executable(firmware main.c console.c cortex_m.c microbit.c)
target_compile_definitions(firmware PRIVATE TINY)
target_link_libraries(firmware PRIVATE inlay::static)
target_link_options(firmware PRIVATE -nostartfiles --specs=nano.specs -L${CMAKE_CURRENT_SOURCE_DIR} -Ttiny.ld
    LINKER:-z,noexecstack)
