/* Small kernels for what OpenCL C 2.0 added. Eight items in groups of four each write one int. */
#include "types.h"

/* `out` has scratch space behind the results. */
enum { ITEMS = 8, GROUP = 4, ROOM = 5 * ITEMS };

typedef struct {
    const char *name;
    const char *kernels[3]; /* launched in this order */
    int32_t expected[ITEMS];
} Scene;

typedef struct {
    Program *program;
    const Scene *scene;
} Job;

static void play(Test *t, const Job *job, Buffer *out)
{
    const Scene *scene = job->scene;
    for (size_t i = 0; i < COUNT_OF(scene->kernels) && scene->kernels[i]; i++) {
        Kernel *kernel = kernel_of(t, job->program, scene->kernels[i]);
        require(t, group_fits(t, kernel, RANGE(GROUP)), "The device has no groups of %d.", GROUP);
        set_buffer(t, kernel, 0, out);
        set_value(t, kernel, 1, INTS(1));
        launch(t, kernel, (Geometry){.global = RANGE(ITEMS), .local = RANGE(GROUP)});
    }
}

static void check_scene(Test *t, const void *argument)
{
    const Job *job = argument;
    Buffer *out = buffer(t, sentinel(TYPE_INT, ROOM));
    play(t, job, out);
    expect_data(t, "The output", out, values(TYPE_INT, ITEMS, job->scene->expected));
}

static Program *run_scenes(Test *t, const char *file, const char *feature, const Scene *scenes,
                           size_t count, Part *part)
{
    Program *program = build_program(t, file, require_feature(t, feature));
    program->keeps_state = false; /* no scene uses another's variables */
    for (const Scene *scene = scenes; scene < scenes + count; scene++)
        run_part(t, scene->name, part, &(Job){program, scene});
    return program;
}

#define VARIABLES "__opencl_c_program_scope_global_variables"

static void second_program(Test *t, const void *argument)
{
    static const Scene counted = {"", {"count_calls"}, {111, 101, 101, 101, 101, 101, 101, 101}};
    (void)argument;
    for (int i = 0; i < 2; i++)
        check_scene(t, &(Job){build_program(t, "language_variables", require_feature(t, VARIABLES)),
                              &counted});
}

static void program_scope(Test *t)
{
    static const Scene scenes[] = {
        {"Initialisers", {"read_initialisers"}, {-7, 0, 3, 'a', 5, 6, 9, 0}},
        {"Kept between launches and kernels",
         {"add_to_totals", "add_to_totals", "read_totals"},
         {16, 14, 12, 10, 8, 6, 204, 102}},
        {"Addresses as initialisers", {"follow_initialisers"}, {5, 3, 9, 3, 7, 1, 2, 2}},
        {"A pointer that another kernel has set",
         {"choose_target", "read_target"},
         {-1, -1, 50, 60, 50, 60, 50, 60}},
        {"Static variables in functions",
         {"count_calls", "count_calls"},
         {212, 202, 202, 202, 202, 202, 202, 202}},
        {"Atomic variables", {"arrive", "arrive"}, {23, 3, 3, 3, 3, 3, 3, 3}},
        {"Alignment", {"read_alignment"}, {1, 1, 1, 1, 2, 2, 2, 2}},
        {"A large array",
         {"fill_large", "read_large"},
         {8191, 7191, 6191, 5191, 4191, 3191, 2191, 1191}},
    };
    run_scenes(t, "language_variables", VARIABLES, scenes, COUNT_OF(scenes), check_scene);
    run_part(t, "Two programs from one source", second_program, NULL);
}

/* The text says "if it can cast", and a device may keep two spaces in the same memory. */
static void note_other_spaces(Test *t, const void *argument)
{
    const Job *job = argument;
    Buffer *out = buffer(t, sentinel(TYPE_INT, ROOM));
    play(t, job, out);
    bool tells_apart = true;
    for (size_t i = 0; i < ITEMS; i++)
        tells_apart &= peek(t, out, TYPE_INT, i) == (uint64_t)job->scene->expected[i];
    if (!tells_apart)
        note(t, "to_global, to_local and to_private do not tell all the spaces apart.");
}

static void generic_pointers(Test *t)
{
    static const Scene scenes[] = {
        {"Writing in a helper", {"write_in_helper"}, {10, 11, 12, 13, 14, 15, 16, 17}},
        {"Casting back", {"cast_back"}, {20, 21, 22, 23, 24, 25, 26, 27}},
        {"Converting to its own space", {"convert_own_space"}, {30, 31, 32, 33, 34, 35, 36, 37}},
        {"get_fence", {"ask_for_fence"}, {0}},
        {"Comparing", {"compare_pointers"}, {3111, 3111, 3111, 3111, 3111, 3111, 3111, 3111}},
        {"Kept in a struct", {"keep_in_struct"}, {40, 41, 42, 43, 44, 45, 46, 47}},
        {"vload and vstore", {"load_and_store"}, {200, 211, 222, 233, 244, 255, 266, 277}},
        {"Second results of math functions",
         {"second_results"},
         {4250, 4251, 4252, 4253, 4254, 4255, 4256, 4257}},
        {"Atomics", {"count_atomically"}, {50, 51, 52, 53, 54, 55, 56, 57}},
    };
    static const Scene other_spaces = {
        "Converting to another space", {"convert_other_spaces"}, {100, 10, 1, 100, 10, 1, 100, 10}};
    Program *program = run_scenes(t, "language_generic", "__opencl_c_generic_address_space", scenes,
                                  COUNT_OF(scenes), check_scene);
    run_part(t, other_spaces.name, note_other_spaces, &(Job){program, &other_spaces});
}

static void collective_chains(Test *t)
{
    static const Scene scenes[] = {
        {"Twice in a row", {"twice_in_a_row"}, {606, 606, 606, 606, 2222, 2222, 2222, 2222}},
        {"One into the next",
         {"one_into_the_next"},
         {1000, 1001, 1004, 1010, 1000, 1001, 1004, 1010}},
        {"Broadcasts in a loop",
         {"broadcast_in_turn"},
         {1234, 1234, 1234, 1234, 5678, 5678, 5678, 5678}},
        {"Scans in a loop", {"scan_with_carry"}, {18, 21, 25, 30, 54, 61, 69, 78}},
        {"A vote as a loop's condition", {"loop_until_agreed"}, {3, 3, 3, 3, 7, 7, 7, 7}},
        {"In a branch by group", {"branch_by_group"}, {0, 1, 2, 2, 4, 4, 4, 4}},
        {"In a helper", {"call_in_helper"}, {404, 404, 404, 404, 412, 412, 412, 412}},
        {"Beside local memory", {"beside_local_memory"}, {306, 206, 106, 6, 718, 618, 518, 418}},
    };
    run_scenes(t, "language_collective_chains", "__opencl_c_work_group_collective_functions",
               scenes, COUNT_OF(scenes), check_scene);
}

static void check_with_device_queue(Test *t, const void *argument)
{
    const Job *job = argument;
    call(t, OPENCL("clCreateCommandQueueWithProperties",
                   with_properties("properties", CL_QUEUE_PROPERTIES,
                                   CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_ON_DEVICE |
                                       CL_QUEUE_ON_DEVICE_DEFAULT,
                                   0)));
    Buffer *out = buffer(t, sentinel(TYPE_INT, ROOM));
    play(t, job, out);
    if (peek(t, out, TYPE_INT, ITEMS) == 1)
        note(t, "The device refused to enqueue a block, which it may for lack of resources.");
    else
        expect_data(t, "The output", out, values(TYPE_INT, ITEMS, job->scene->expected));
}

static void device_enqueue(Test *t)
{
    static const Scene scenes[] = {
        {"Captured values", {"capture_values"}, {11, 14, 17, 20, 23, 26, 29, 32}},
        {"Waiting for the parent", {"wait_for_parent"}, {2, 4, 6, 8, 10, 12, 14, 16}},
        {"A range with an offset", {"offset_range"}, {21, 22, 23, 31, 32, 33, -1, -1}},
        {"Local arguments", {"local_arguments"}, {70, 71, 72, 73, 74, 75, 76, 77}},
        {"Events and a marker", {"chain_by_events"}, {100, 101, 102, 103, 104, 105, 106, 107}},
        {"A grandchild", {"grandchild"}, {500, 501, 502, 503, 504, 505, 506, 507}},
    };
    run_scenes(t, "language_enqueue", "__opencl_c_device_enqueue", scenes, COUNT_OF(scenes),
               check_with_device_queue);
}

static const Case cases[] = {
    {"language/program-scope-variables",
     .asks = "Do variables at program scope start as initialised, and keep their values?",
     .story =
         "A read through such a pointer went wrong once it stood under a test of the item's id.",
     .source = "Intel CPU runtime, 2023: https://github.com/intel/llvm/issues/9662",
     .rule = RULE_C_PROGRAM_SCOPE, .run = program_scope},
    {"language/generic-pointers",
     .asks = "Does a generic pointer work when only the running item knows its address space?",
     .story = "One helper serves global, local and private data only if a pointer keeps its "
              "address space.",
     .source = "The OpenCL C specification", .rule = RULE_C_GENERIC, .run = generic_pointers},
    {"language/collectives-in-sequence",
     .asks = "Are work-group functions right twice in a row, in loops, branches and helpers?",
     .story = "Collectives share scratch memory, so one can spoil the next.",
     .source = "The OpenCL C specification", .rule = RULE_C_COLLECTIVE, .run = collective_chains},
    {"language/device-enqueue", .asks = "Do blocks that a kernel enqueues run, and in order?",
     .story = "A device that offers its own queues must run the blocks that kernels put there.",
     .source = "The OpenCL C specification", .rule = RULE_C_ENQUEUE, .run = device_enqueue},
};
