#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/terminal.h"

static void *checked(void *block)
{
    if (!block) {
        fputs("clcanary: out of memory\n", stderr);
        _Exit(EXIT_TROUBLE);
    }
    return block;
}

void *allocate(size_t bytes)
{
    return checked(calloc(1, bytes ? bytes : 1));
}

void *reallocate(void *block, size_t bytes)
{
    return checked(realloc(block, bytes ? bytes : 1));
}

void *grow(void *array, size_t count, size_t item_size)
{
    bool is_full = (count & (count - 1)) == 0;
    return is_full ? reallocate(array, (count ? 2 * count : 1) * item_size) : array;
}

void *arena_keep(Arena *arena, void *block)
{
    arena->blocks = grow(arena->blocks, arena->count, sizeof(void *));
    arena->blocks[arena->count++] = block;
    return block;
}

void arena_rewind(Arena *arena, size_t count)
{
    while (arena->count > count)
        free(arena->blocks[--arena->count]);
}

void arena_free_one(Arena *arena, size_t count)
{
    free(arena->blocks[count]);
    arena->blocks[count] = NULL;
}

void arena_take_over(Arena *arena, Arena *other)
{
    while (other->count)
        arena_keep(arena, other->blocks[--other->count]);
    arena_free(other);
}

void arena_free(Arena *arena)
{
    arena_rewind(arena, 0);
    free(arena->blocks);
    arena->blocks = NULL;
}
