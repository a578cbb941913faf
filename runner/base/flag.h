/* A flag that threads and signal handlers may set and read at any time. Start with {0}. */
#pragma once

#include <stdbool.h>

#ifdef _MSC_VER /* whose C has no atomics without an experimental switch */
#include <intrin.h>

typedef volatile long SharedFlag;
#define RAISE_FLAG(flag) _InterlockedExchange(&(flag), 1)
#define LOWER_FLAG(flag) _InterlockedExchange(&(flag), 0)
#define IS_FLAG_RAISED(flag) (_InterlockedOr(&(flag), 0) != 0)
#else
#include <stdatomic.h>

typedef atomic_bool SharedFlag;
#define RAISE_FLAG(flag) atomic_store(&(flag), true)
#define LOWER_FLAG(flag) atomic_store(&(flag), false)
#define IS_FLAG_RAISED(flag) atomic_load(&(flag))
#endif
