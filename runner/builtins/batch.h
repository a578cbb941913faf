/* The inputs of one launch, dealt out to work-items and lanes, and what came of them. */
#pragma once

#include "builtins/checks.h"

/* With fewer work-items, a CPU's driver does not take its vectorised path. */
enum { ITEMS_IN_A_GROUP = 16 };

/* Of a check of constants, an item is one call in the source. */
typedef struct {
    const Check *check;
    size_t *inputs; /* item by item */
    size_t item_count;
    unsigned inputs_per_item;
    bool repeats_one_item;
} Batch;

/* Every input of the check, first beside its neighbours and then beside strangers. */
Batch whole_batch(Test *t, const Check *check);
/* `count` items from `first` on. A lone item of data is repeated to fill a group. */
Batch part_of_batch(Test *t, const Batch *batch, size_t first, size_t count);

unsigned lanes_of(const Check *check, const Operand *operand);
size_t input_at(const Batch *batch, size_t item, unsigned lane);
uint64_t bits_at(const Batch *batch, const Operand *operand, size_t item, unsigned lane);
Expected expected_at(const Batch *batch, size_t item, unsigned lane);
/* In elements from the start of the operand's buffer. */
size_t place_in_buffer(const Check *check, const Operand *operand, size_t item, unsigned lane);
/* The operand's buffer. What belongs to no lane holds the sentinel. */
Data buffer_contents(Test *t, const Batch *batch, const Operand *operand);

typedef struct {
    size_t item;
    unsigned lane;
    uint64_t actual;
    double error;
} Spot;

typedef struct {
    size_t wrong_count;
    Spot worst_wrong; /* the first of equals */
    bool has_measured;
    Spot worst; /* of all whose error the ulps tell, wrong or not */
} Review;

/* Goes through the results of one aspect's inputs. */
Review review_results(const Batch *batch, Aspect aspect, const void *results);
