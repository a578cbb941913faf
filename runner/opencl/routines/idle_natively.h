#pragma once

/* A native kernel that takes any arguments, or none. */
static void CL_CALLBACK idle_natively(void *arguments)
{
    (void)arguments;
}
