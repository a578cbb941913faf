#include "builtins/batch.h"

#include <string.h>

#include "harness/test.h"

enum { USUAL_SHUFFLES = 1, THOROUGH_SHUFFLES = 4 };

static Batch new_batch(Test *t, const Check *check, size_t item_count)
{
    unsigned per_item = check->form->result.shape == SHAPE_WHOLE ? 1 : check->width;
    return (Batch){check, scratch(t, item_count * per_item * sizeof(size_t)), item_count, per_item};
}

/* The seed is fixed, so that two runs can be compared. */
static void shuffle_inputs(size_t *inputs, size_t count, uint64_t seed)
{
    Data drawn = random_data(TYPE_UINT, count, seed, UINT32_MAX);
    for (size_t i = 1; i < count; i++) {
        size_t other = (size_t)(data_element(&drawn, i) % (i + 1)), input = inputs[i];
        inputs[i] = inputs[other];
        inputs[other] = input;
    }
}

static bool share_their_scalars(const Form *form, size_t a, size_t b)
{
    for (const Operand *each = form->arguments; each < form->arguments + form->argument_count;
         each++)
        if (each->shape == SHAPE_SCALAR && operand_bits(each, a, 0) != operand_bits(each, b, 0))
            return false;
    return true;
}

/* Gives an item `order[first]` and the next inputs that can stand beside it, round and round. */
static void fill_item(Batch *batch, size_t item, const size_t *order, size_t first)
{
    const Check *check = batch->check;
    size_t *lanes = batch->inputs + item * batch->inputs_per_item;
    for (size_t next = first, lane = 0; lane < batch->inputs_per_item; next++) {
        size_t input = order[next % check->input_count];
        if (!lane || share_their_scalars(check->form, lanes[0], input))
            lanes[lane++] = input;
    }
}

/* How far the next item starts from this one. With a scalar argument, each input leads an item. */
static size_t inputs_used_by_an_item(const Check *check)
{
    const Form *form = check->form;
    for (size_t i = 0; i < form->argument_count; i++)
        if (form->arguments[i].shape == SHAPE_SCALAR || form->arguments[i].shape == SHAPE_WHOLE)
            return 1;
    return check->width;
}

static size_t divided_upwards(size_t count, size_t divisor)
{
    return (count + divisor - 1) / divisor;
}

Batch whole_batch(Test *t, const Check *check)
{
    size_t step = inputs_used_by_an_item(check);
    size_t round_length = divided_upwards(check->input_count, step);
    size_t item_count = round_length;
    if (!check->is_of_constants) {
        item_count *= 1 + (is_thorough(t) ? THOROUGH_SHUFFLES : USUAL_SHUFFLES);
        item_count = divided_upwards(item_count, ITEMS_IN_A_GROUP) * ITEMS_IN_A_GROUP;
    }
    Batch batch = new_batch(t, check, item_count);
    size_t *order = scratch(t, check->input_count * sizeof *order);
    memcpy(order, check->inputs, check->input_count * sizeof *order);
    for (size_t item = 0; item < item_count; item++) {
        if (item && item % round_length == 0)
            shuffle_inputs(order, check->input_count, item / round_length);
        fill_item(&batch, item, order, item % round_length * step);
    }
    return batch;
}

Batch part_of_batch(Test *t, const Batch *batch, size_t first, size_t count)
{
    bool repeats = count == 1 && !batch->check->is_of_constants;
    Batch part = new_batch(t, batch->check, repeats ? ITEMS_IN_A_GROUP : count);
    part.repeats_one_item = repeats;
    for (size_t i = 0; i < part.item_count * part.inputs_per_item; i++)
        part.inputs[i] =
            batch->inputs[first * part.inputs_per_item + i % (count * part.inputs_per_item)];
    return part;
}

unsigned lanes_of(const Check *check, const Operand *operand)
{
    bool has_its_own = operand->shape == SHAPE_SCALAR || operand->shape == SHAPE_WHOLE;
    return has_its_own ? operand->lanes : check->width;
}

size_t input_at(const Batch *batch, size_t item, unsigned lane)
{
    return batch->inputs[item * batch->inputs_per_item + lane % batch->inputs_per_item];
}

uint64_t bits_at(const Batch *batch, const Operand *operand, size_t item, unsigned lane)
{
    return operand_bits(operand, input_at(batch, item, lane), lane % operand->lanes);
}

Expected expected_at(const Batch *batch, size_t item, unsigned lane)
{
    const Check *check = batch->check;
    return expected_of(check->allowances, check->form, input_at(batch, item, lane),
                       lane % check->form->result.lanes);
}

size_t place_in_buffer(const Check *check, const Operand *operand, size_t item, unsigned lane)
{
    unsigned lanes = lanes_of(check, operand);
    if (operand->shape == SHAPE_PACKED)
        return 1 + item * lanes + lane;
    return item * (lanes == 3 ? 4 : lanes) + lane;
}

Data buffer_contents(Test *t, const Batch *batch, const Operand *operand)
{
    const Check *check = batch->check;
    Data blank = sentinel(operand->type, place_in_buffer(check, operand, batch->item_count, 0));
    void *elements = keep(t, data_contents(&blank));
    for (size_t item = 0; item < batch->item_count; item++)
        for (unsigned lane = 0; lane < lanes_of(check, operand); lane++)
            store_element(operand->type, elements, place_in_buffer(check, operand, item, lane),
                          bits_at(batch, operand, item, lane));
    Data data = values(operand->type, blank.count, elements);
    data.is_padded = lanes_of(check, operand) == 3 && operand->shape != SHAPE_PACKED;
    if (batch->repeats_one_item && operand->shape != SHAPE_PACKED)
        data.value_count = place_in_buffer(check, operand, 1, 0);
    return data;
}

static void review_spot(Review *review, const Batch *batch, Spot spot)
{
    const Check *check = batch->check;
    Type type = check->form->result.type;
    size_t input = input_at(batch, spot.item, spot.lane);
    Expected expected = expected_at(batch, spot.item, spot.lane);
    spot.error = error_of(type, &expected, spot.actual);
    if (expected.tolerance.absolute == 0 && mark_of(check->form, input) == MARK_ORDINARY &&
        (!review->has_measured || spot.error > review->worst.error)) {
        review->has_measured = true;
        review->worst = spot;
    }
    if (is_as_expected(type, &expected, spot.actual) ||
        standing_of(check->allowances, check->form, input) == MEASURED)
        return;
    if (!review->wrong_count++ || spot.error > review->worst_wrong.error)
        review->worst_wrong = spot;
}

Review review_results(const Batch *batch, Aspect aspect, const void *results)
{
    const Check *check = batch->check;
    const Operand *result = &check->form->result;
    Review review = {0};
    for (size_t item = 0; item < batch->item_count; item++)
        for (unsigned lane = 0; lane < lanes_of(check, result); lane++) {
            size_t place = place_in_buffer(check, result, item, lane);
            if (aspect_of(check, input_at(batch, item, lane)) == aspect)
                review_spot(&review, batch,
                            (Spot){item, lane, load_element(result->type, results, place)});
        }
    return review;
}
