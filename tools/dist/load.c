/* Runs the program in a wheel's library, as its `inlay` command does: load LIBRARY ARGUMENT... */
#include <stddef.h>

#ifdef _WIN32
#include <windows.h>
#define FIND(library, name) GetProcAddress(LoadLibraryA(library), name)
#else
#include <dlfcn.h>
#define FIND(library, name) dlsym(dlopen(library, RTLD_NOW), name)
#endif

typedef int Program(size_t count, char **arguments);

int main(int argc, char **argv) {
    Program *program = argc > 1 ? (Program *)FIND(argv[1], "inlay_program") : NULL;
    return program ? program((size_t)argc - 2, argv + 2) : 1;
}
