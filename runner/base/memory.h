/* Allocation that cannot fail, and arenas that free many blocks at once. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN_OF(a, b) ((a) < (b) ? (a) : (b))
#define MAX_OF(a, b) ((a) > (b) ? (a) : (b))

/* Returns zeroed memory. */
void *allocate(size_t bytes);
void *reallocate(void *block, size_t bytes);

/* Returns `array` with room for item number `count`. The array grows by this call alone. */
void *grow(void *array, size_t count, size_t item_size);

typedef struct {
    void **blocks;
    size_t count;
} Arena;

/* Takes ownership of an allocated block, and returns it. */
void *arena_keep(Arena *arena, void *block);
/* Frees the blocks kept since the arena held `count` of them. */
void arena_rewind(Arena *arena, size_t count);
/* Frees the block that was kept when the arena held `count` of them. */
void arena_free_one(Arena *arena, size_t count);
/* Moves the blocks of `other`, which is empty afterwards. */
void arena_take_over(Arena *arena, Arena *other);
void arena_free(Arena *arena);
