/* The inlay program, linked from the same archive as the wheel's library to save a build. */
#include <signal.h>
#include <stddef.h>

int inlay_program(size_t count, char *const *arguments);

#ifdef _WIN32
/* The arguments of main have lost what the code page lacks, so Rust reads the command line. */
int main(void) { return inlay_program(0, NULL); }
#else
int main(int argc, char **argv) {
    /* As in any Rust program, a closed pipe is an error and not a signal. */
    signal(SIGPIPE, SIG_IGN);
    return inlay_program(argc > 0 ? (size_t)argc - 1 : 0, argv + 1);
}
#endif
