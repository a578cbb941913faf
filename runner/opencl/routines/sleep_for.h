#pragma once

#ifdef _WIN32
#include <windows.h>
#else
#include <time.h>
#endif

static void sleep_for(cl_uint milliseconds)
{
#ifdef _WIN32
    Sleep(milliseconds);
#else
    struct timespec pause = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    nanosleep(&pause, NULL);
#endif
}
