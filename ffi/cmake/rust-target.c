/* Puts into its object file Rust's name for what the C compiler compiles for. */

#if defined(__x86_64__) || defined(_M_X64)
#define CPU "x86_64"
#elif defined(__aarch64__) || defined(_M_ARM64)
#define CPU "aarch64"
#elif defined(__i386__) || defined(_M_IX86)
#define CPU "i686"
#elif defined(__riscv) && __riscv_xlen == 64
#define CPU "riscv64gc"
#elif defined(__riscv_float_abi_single)
#define CPU "riscv32imafc"
#elif defined(__riscv_atomic)
#define CPU "riscv32imac"
#elif defined(__riscv_mul) && defined(__riscv_compressed)
#define CPU "riscv32imc"
#elif defined(__ARM_ARCH_6M__)
#define CPU "thumbv6m"
#elif defined(__ARM_ARCH_7M__)
#define CPU "thumbv7m"
#elif defined(__ARM_ARCH_7EM__)
#define CPU "thumbv7em"
#elif defined(__ARM_ARCH_8M_BASE__)
#define CPU "thumbv8m.base"
#elif defined(__ARM_ARCH_8M_MAIN__) || defined(__ARM_ARCH_8_1M_MAIN__)
#define CPU "thumbv8m.main"
#elif defined(__arm__) && defined(__linux__) && __ARM_ARCH >= 7
#define CPU "armv7"
#elif defined(__arm__) && defined(__linux__)
#define CPU "arm"
#endif

#if defined(__ARM_PCS_VFP) && defined(__arm__) && !defined(__ANDROID__)
#define ABI "eabihf"
#elif defined(__arm__)
#define ABI "eabi"
#else
#define ABI ""
#endif

#if defined(__ANDROID__)
#define SYSTEM "linux-android" ABI
#elif defined(__linux__)
#include <limits.h>
#ifdef __GLIBC__
#define SYSTEM "unknown-linux-gnu" ABI
#else
#define SYSTEM "unknown-linux-musl" ABI
#endif
#elif defined(__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__)
#define SYSTEM "apple-darwin"
#elif defined(__ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__)
#if __is_target_environment(macabi)
#define SYSTEM "apple-ios-macabi"
#elif __is_target_environment(simulator) && defined(__aarch64__)
#define SYSTEM "apple-ios-sim"
#else
#define SYSTEM "apple-ios"
#endif
#elif defined(_MSC_VER)
#define SYSTEM "pc-windows-msvc"
#elif defined(__MINGW32__) && defined(__aarch64__)
#define SYSTEM "pc-windows-gnullvm"
#elif defined(__MINGW32__)
#define SYSTEM "pc-windows-gnu"
#elif defined(__FreeBSD__)
#define SYSTEM "unknown-freebsd"
#elif defined(__arm__)
#define SYSTEM "none-" ABI
#elif defined(__riscv)
#define SYSTEM "unknown-none-elf"
#endif

const char inlay_rust_target[] = "rust target: " CPU "-" SYSTEM;
