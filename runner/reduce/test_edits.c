/* Shrinks what a kernel file's header holds: tests, outputs, geometry, data and arguments. */
#include <stdlib.h>
#include <string.h>

#include "kernel_file/outputs.h"
#include "kernel_file/parameters.h"
#include "reduce/reduction.h"

/* Changes one thing of a test, or returns false. */
typedef bool TestEdit(FileTest *test, size_t place);

/* Returns whether the edit was taken. */
static bool try_edit(Reduction *reduction, size_t test, size_t place, TestEdit *change, Edit edit)
{
    KernelFile *candidate = borrow_kernel_file(reduction->best);
    if (change(&candidate->tests[test], place))
        return offer(reduction, candidate, edit);
    free_kernel_file(candidate);
    return false;
}

static bool offer_without_tests(Reduction *reduction, size_t first, size_t count)
{
    KernelFile *candidate = borrow_kernel_file(reduction->best);
    FileTest *gone = candidate->tests + first;
    for (size_t i = 0; i < count; i++)
        free(gone[i].arguments);
    candidate->test_count -= count;
    memmove(gone, gone + count, (candidate->test_count - first) * sizeof *gone);
    return offer(reduction, candidate, KEEPS_MEANING);
}

/* From OpenCL C 2.0 on, a test may need what an earlier one left. Without that one it would fail on
 * any driver, and only a reference can tell. */
static bool must_keep_earlier_tests(const Reduction *reduction)
{
    const KernelFile *file = reduction->best;
    return !reduction->oracle.reference.bench.target &&
           (file->oldest_c_version >= 200 || strstr(file->options, "-cl-std=CL2") ||
            strstr(file->options, "-cl-std=CL3"));
}

static void remove_tests(Reduction *reduction)
{
    for (size_t length = reduction->best->test_count; length; length /= 2)
        for (size_t end = reduction->best->test_count; end && has_time(&reduction->oracle);) {
            size_t count = MIN_OF(length, end);
            end -= count;
            if (!offer_without_tests(reduction, end, count) && must_keep_earlier_tests(reduction))
                break;
        }
}

static bool leave_output_unchecked(FileTest *test, size_t place)
{
    FileArgument *argument = &test->arguments[place];
    if (!argument->is_output)
        return false;
    if (initial_argument(test, argument->index) != argument) {
        remove_file_argument(test, place);
        return true;
    }
    argument->data = sentinel(argument->data.type, argument->data.count);
    argument->is_output = argument->may_vary = false;
    return true;
}

void remove_tests_and_outputs(Reduction *reduction)
{
    remove_tests(reduction);
    for (size_t test = 0; test < reduction->best->test_count; test++)
        for (size_t place = reduction->best->tests[test].argument_count; place-- > 0;)
            if (!reduction->best->tests[test].expects_wrong_data)
                try_edit(reduction, test, place, leave_output_unchecked, KEEPS_MEANING);
}

static bool remove_offset(FileTest *test, size_t unused)
{
    (void)unused;
    bool has_offset = test->offset.dims;
    test->offset = NULL_RANGE;
    return has_offset;
}

/* Large launches are slow to simulate, so this goes all the way at once. */
static bool keep_one_group(FileTest *test, size_t unused)
{
    (void)unused;
    enum { SIDE_WITHOUT_GROUPS = 16 };
    uint64_t items = range_volume(test->global);
    for (unsigned d = 0; d < test->global.dims; d++)
        test->global.size[d] = MIN_OF(test->global.size[d],
                                      test->local.dims ? test->local.size[d] : SIDE_WITHOUT_GROUPS);
    return range_volume(test->global) < items;
}

static bool halve_side(FileTest *test, size_t dimension)
{
    uint64_t *global = &test->global.size[dimension], *local = &test->local.size[dimension];
    if (dimension >= test->global.dims || *global < 2)
        return false;
    uint64_t group = test->local.dims ? *local : 1;
    if (*global > group)
        *global = MAX_OF(*global / 2 / group, 1) * group;
    else
        *global = *local = *global / 2;
    return true;
}

static bool halve_value(FileTest *test, size_t place)
{
    enum { LARGEST_COUNT = 1 << 30 }; /* beyond it lie masks and negative numbers */
    FileArgument *argument = &test->arguments[place];
    Data *data = &argument->data;
    if (argument->kind != ARGUMENT_VALUE || data->count != 1 || type_is_real(data->type))
        return false;
    uint64_t value = data_element(data, 0);
    if (value < 2 || value > LARGEST_COUNT)
        return false;
    *data = fill(data->type, 1, value / 2);
    return true;
}

static bool has_own_memory(const FileTest *test, const FileArgument *argument)
{
    return initial_argument(test, argument->index) == argument && !argument->is_null_pointer &&
           (argument->kind == ARGUMENT_BUFFER || argument->kind == ARGUMENT_NULL_BUFFER ||
            argument->kind == ARGUMENT_IMAGE);
}

/* Its output shrinks with it. */
static bool halve_memory(FileTest *test, size_t place)
{
    FileArgument whole = test->arguments[place];
    size_t side =
        whole.kind != ARGUMENT_IMAGE ? whole.data.count : MAX_OF(whole.width, whole.height);
    if (!has_own_memory(test, &test->arguments[place]) || side < 2)
        return false;
    for (FileArgument *each = test->arguments; each < test->arguments + test->argument_count;
         each++) {
        if (each->index != whole.index)
            continue;
        each->data.count = each->data.count / side * (side / 2);
        each->data.value_count = MIN_OF(each->data.value_count, each->data.count);
        if (whole.kind == ARGUMENT_IMAGE)
            *(whole.width > whole.height ? &each->width : &each->height) = side / 2;
    }
    return true;
}

static bool holds_input(const FileArgument *argument)
{
    return !argument->is_output &&
           (argument->kind == ARGUMENT_BUFFER || argument->kind == ARGUMENT_IMAGE);
}

static bool fill_with_zeros(FileTest *test, size_t place)
{
    Data *data = &test->arguments[place].data;
    size_t zeros = 0;
    while (holds_input(&test->arguments[place]) && zeros < data->count &&
           !data_element(data, zeros))
        zeros++;
    if (!holds_input(&test->arguments[place]) || zeros == data->count)
        return false;
    *data = fill(data->type, data->count, 0);
    return true;
}

static bool repeat_first_half(FileTest *test, size_t place)
{
    enum { SHORT_LIST = 4 };
    Data *data = &test->arguments[place].data;
    if (!holds_input(&test->arguments[place]) || data->kind != DATA_VALUES ||
        data->value_count <= SHORT_LIST)
        return false;
    data->value_count /= 2;
    return true;
}

static void repeat_edit(Reduction *reduction, size_t test, size_t place, TestEdit *change)
{
    while (try_edit(reduction, test, place, change, CHANGES_MEANING))
        continue;
}

void shrink_work(Reduction *reduction)
{
    for (size_t test = 0; test < reduction->best->test_count; test++) {
        try_edit(reduction, test, 0, keep_one_group, CHANGES_MEANING);
        if (!reduction->oracle.is_simulated)
            continue;
        try_edit(reduction, test, 0, remove_offset, CHANGES_MEANING);
        for (size_t dimension = 0; dimension < MAX_DIMS; dimension++)
            repeat_edit(reduction, test, dimension, halve_side);
        for (size_t place = 0; place < reduction->best->tests[test].argument_count; place++)
            repeat_edit(reduction, test, place, halve_value);
    }
}

void shrink_data(Reduction *reduction)
{
    for (size_t test = 0; test < reduction->best->test_count; test++) {
        for (size_t place = 0; place < reduction->best->tests[test].argument_count; place++) {
            repeat_edit(reduction, test, place, halve_memory);
            if (!try_edit(reduction, test, place, fill_with_zeros, CHANGES_MEANING))
                repeat_edit(reduction, test, place, repeat_first_half);
        }
    }
}

/* False where another argument is a part or an alias of it. */
static bool remove_index(FileTest *test, unsigned index)
{
    for (size_t place = test->argument_count; place-- > 0;) {
        FileArgument *argument = &test->arguments[place];
        bool has_parent = argument->kind == ARGUMENT_ALIAS || argument->kind == ARGUMENT_SUB_BUFFER;
        if (has_parent && argument->parent == index)
            return false;
        argument->parent -=
            has_parent && argument->parent > index && argument->parent < FIRST_NAMED_BUFFER;
        if (argument->index == index)
            remove_file_argument(test, place);
        else
            argument->index -= argument->index > index && argument->index < FIRST_NAMED_BUFFER;
    }
    return true;
}

static void remove_parameter(Reduction *reduction, Parameters parameters, unsigned index)
{
    const Parameter *gone = &parameters.items[index];
    const char *source = reduction->best->source;
    const char *from = index ? gone[-1].end : gone->start;
    const char *to =
        index || parameters.count == 1 ? gone->end : gone[1].start + strspn(gone[1].start, " \n");
    KernelFile *candidate = borrow_kernel_file(reduction->best);
    candidate->source =
        arena_keep(&candidate->arena, format("%.*s%s", (int)(from - source), source, to));
    if (remove_index(candidate->tests, index))
        offer(reduction, candidate, KEEPS_MEANING);
    else
        free_kernel_file(candidate);
}

/* One that the kernel uses after all, by way of a macro, fails to build. */
void remove_unused_arguments(Reduction *reduction)
{
    for (size_t index = SIZE_MAX; index && reduction->best->test_count == 1;) {
        const KernelFile *file = reduction->best;
        Parameters parameters = parameters_of(file->source, file->tests->kernel);
        index = MIN_OF(index, parameters.count);
        if (index && parameters.items[--index].is_unused)
            remove_parameter(reduction, parameters, (unsigned)index);
        free(parameters.items);
    }
}
