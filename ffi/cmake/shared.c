/* CMake wants a source for a shared library. This one has the linker take the archive. */
#include <inlay.h>

extern const char *(*const inlay_anchor)(void);
const char *(*const inlay_anchor)(void) = inlay_version;
