/* The system's loader, but with a wrong code for each error of clGetPlatformIDs. */
#include <dlfcn.h>

enum { INVALID_GL_OBJECT = -60 };

int clGetPlatformIDs(unsigned room, void *platforms, unsigned *count)
{
    union {
        void *address;
        int (*call)(unsigned, void *, unsigned *);
    } real = {dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), "clGetPlatformIDs")};
    return real.call(room, platforms, count) == 0 ? 0 : INVALID_GL_OBJECT;
}
