/* A stand-in for Apple's sysctlbyname(). Each answer is a file in the folder System/sysctl. */
#include <stdio.h>
#include <sys/sysctl.h>

int sysctlbyname(const char *name, void *value, size_t *size, void *new_value, size_t new_size)
{
    char path[256];
    snprintf(path, sizeof path, "System/sysctl/%s", name);
    FILE *file = new_value || new_size ? NULL : fopen(path, "rb");
    if (!file)
        return -1;
    *size = fread(value, 1, *size, file);
    return fclose(file);
}
