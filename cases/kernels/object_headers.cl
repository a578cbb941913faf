#ifdef ANGLED
#include <plain.h>
#include <folder/nested.h>
#else
#include "plain.h"
#include "folder/nested.h"
#endif

kernel void object_headers(global uint *out)
{
    out[0] = PLAIN;
    out[1] = nested();
    out[2] = OPTION;
}
