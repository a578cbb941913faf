#pragma once

/* `record` is two cl_uint: how often it was called, and which call of all that last was. */
static void count_notice(void *record)
{
    static volatile cl_uint all;
    ((volatile cl_uint *)record)[1] = ++all;
    ((volatile cl_uint *)record)[0]++;
}
