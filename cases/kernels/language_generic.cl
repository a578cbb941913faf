// Generic pointers. `one` is 1, unknown to the compiler.
#define ID get_global_id(0)
// Each item has four ints in each address space. `p` points to those of one space, by its id.
#define POINT \
    local int shared[8][4]; \
    int own[4]; \
    int space = (ID * one) % 3; \
    int *p = space == 0 ? (int *)(out + 8 + 4 * ID) : space == 1 ? (int *)shared[get_local_id(0)] : (int *)own
#define NAMED(i) (space == 0 ? out[8 + 4 * ID + i] : space == 1 ? shared[get_local_id(0)][i] : own[i])

__attribute__((noinline)) void put(int *p, int value)
{
    *p = value;
}

kernel void write_in_helper(global int *out, int one)
{
    POINT;
    put(p + one, 10 + ID);
    out[ID] = NAMED(1);
}

kernel void cast_back(global int *out, int one)
{
    POINT;
    p[2] = 20 + ID;
    out[ID] = space == 0 ? ((global int *)p)[2] : space == 1 ? ((local int *)p)[2] : ((private int *)p)[2];
}

kernel void convert_own_space(global int *out, int one)
{
    POINT;
    p[0] = 30 + ID;
    if (space == 0)
        out[ID] = to_global(p) ? *to_global(p) : -1;
    else if (space == 1)
        out[ID] = to_local(p) ? *to_local(p) : -1;
    else
        out[ID] = to_private(p) ? *to_private(p) : -1;
}

// Digits for global, local and private.
kernel void convert_other_spaces(global int *out, int one)
{
    POINT;
    out[ID] = 100 * (to_global(p) != NULL) + 10 * (to_local(p) != NULL) + (to_private(p) != NULL);
}

kernel void ask_for_fence(global int *out, int one)
{
    POINT;
    out[ID] = get_fence(p) & ~(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
}

kernel void compare_pointers(global int *out, int one)
{
    POINT;
    int *end = p + 3 * one, *nothing = one == 2 ? p : NULL;
    local int *no_local = one == 2 ? shared[0] : NULL;
    out[ID] = 1000 * (end - p) + 100 * (p < end) + 10 * (p != NULL && !nothing) + ((int *)no_local == NULL);
}

kernel void keep_in_struct(global int *out, int one)
{
    POINT;
    struct { char tag; int *target; } links[2] = {{0, p}, {1, p + 3}};
    *links[one].target = 40 + ID;
    out[ID] = NAMED(3);
}

kernel void load_and_store(global int *out, int one)
{
    POINT;
    vstore4((int4)(1, 2, 3, ID), 0, p);
    int3 last = vload3(0, p + one);
    vstore_half(0.5f * ID, 1, (half *)p);
    out[ID] = 100 * last.x + 10 * last.z + 2 * vload_half(1, (const half *)p);
}

kernel void second_results(global int *out, int one)
{
    POINT;
    frexp(8.0f * one, p);
    remquo(7.0f * one, 3.0f, p + 1);
    fract(ID + 0.5f, (float *)p + 2);
    modf(5.5f * one, (float *)p + 3);
    out[ID] = 1000 * p[0] + 100 * p[1] + 10 * ((float *)p)[3] + ((float *)p)[2];
}

// Atomics in private memory are undefined.
kernel void count_atomically(global int *out, int one)
{
    local atomic_int shared[8];
    atomic_int *p = ID % 2 == one ? (atomic_int *)shared + get_local_id(0) : (atomic_int *)out + 8 + ID;
    atomic_init(p, 50);
    atomic_fetch_add_explicit(p, (int)ID, memory_order_relaxed, memory_scope_work_group);
    int expected = 0;
    atomic_compare_exchange_strong_explicit(p, &expected, 1, memory_order_relaxed,
                                            memory_order_relaxed, memory_scope_work_group);
    out[ID] = expected;
}
