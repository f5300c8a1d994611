// The engine's block of memory, for the profile that the build names: TINY, SMALL or FULL.
// The table has all the RAM that the stack and the rest of the engine leave.

#ifndef SIZES_H
#define SIZES_H

#if defined TINY
enum { PROFILE = INLAY_PROFILE_TINY, TABLE_BYTES = 2144, ENGINE_BYTES = 5504 };
#elif defined SMALL
enum { PROFILE = INLAY_PROFILE_SMALL, TABLE_BYTES = 69248, ENGINE_BYTES = 46880 };
#else
enum { PROFILE = INLAY_PROFILE_FULL, TABLE_BYTES = 16 << 20, ENGINE_BYTES = 4 << 20 };
#endif

// As inlay_game_size gives it.
enum { MAX_PLIES = 400, GAME_BYTES = 368 + 2 * MAX_PLIES };

// Wider pointers make the engine larger on a desktop, whose table is still the firmware's.
enum { MEMORY_BYTES = TABLE_BYTES + ENGINE_BYTES * (sizeof(void *) / 4) };

#endif
