/* A test is a function that returns 0, or 1 once it has said what went wrong. */
#include <stdio.h>
#include <string.h>

#include "inlay.h"

#define CHECK(holds)                                                   \
    do {                                                               \
        if (!(holds)) {                                                \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #holds); \
            return 1;                                                  \
        }                                                              \
    } while (0)

#define OK(call) CHECK((call) == INLAY_OK)
#define SAME(left, right) CHECK(strcmp(left, right) == 0)

#define START "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
#define KIWIPETE "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
#define MATE_IN_ONE "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"

/* C99 has no way to ask for an alignment. */
static inline char *aligned(char *memory) { return memory + (-(uintptr_t)memory % INLAY_ALIGNMENT); }
