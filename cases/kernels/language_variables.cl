// Variables at program scope. No two scenes share one. `one` is 1, unknown to the compiler.
#define ID get_global_id(0)

global int number = -7, zeros[5];
global int3 lanes = (int3)(1, 2, 3);
global struct { char letter; int pair[2]; float real; } record = {'a', {4, 5}, 6.0f};
static global short partly[4] = {9};

kernel void read_initialisers(global int *out, int one)
{
    int seen[] = {number, zeros[4 * one], lanes.z, record.letter, record.pair[one], record.real,
                  partly[one - 1], partly[3 * one]};
    out[ID] = seen[ID];
    // Nothing gets here, but the variables are no constants now.
    if (one == 2)
        number = zeros[ID % 5] = lanes.z = record.pair[ID % 2] = partly[ID % 4] = out[ID];
}

global int totals[8] = {100, 200};

kernel void add_to_totals(global int *out, int one)
{
    totals[ID] += ID + one;
}

kernel void read_totals(global int *out, int one)
{
    out[ID] = totals[7 - ID];
}

global int primes[4] = {2, 3, 5, 7};
constant int squares[4] = {0, 1, 4, 9};
global int *global third_prime = &primes[2];
constant int *global last_square = squares + 3;
global int *constant first_prime = primes;
global struct { int tag; global int *target; } links[2] = {{1, primes + 3}, {2, 0}};

kernel void follow_initialisers(global int *out, int one)
{
    int seen[] = {*third_prime, third_prime[-one], *last_square, first_prime[one],
                  *links[one - 1].target, links[one].target == 0, third_prime - primes,
                  links[one].tag};
    out[ID] = seen[ID];
    if (one == 2) {
        third_prime = links[ID % 2].target = primes + ID % 4;
        last_square = squares;
    }
}

global int targets[3] = {40, 50, 60};
global int *global chosen;

kernel void choose_target(global int *out, int one)
{
    if (ID == 5)
        chosen = targets + one;
}

kernel void read_target(global int *out, int one)
{
    out[ID] = -1;
    if (get_group_id(0) * get_local_size(0) + get_local_id(0) > 1)
        out[ID] = chosen[ID % 2];
}

int next_call(size_t id)
{
    static global int calls[8] = {10};
    return ++calls[id];
}

int next_other_call(size_t id)
{
    static int calls[8];
    return calls[id] += 100;
}

kernel void count_calls(global int *out, int one)
{
    out[ID] = next_call(ID) + next_other_call(ID);
}

global atomic_int arrivals[8] = {ATOMIC_VAR_INIT(20)};

kernel void arrive(global int *out, int one)
{
    out[ID] = atomic_fetch_add_explicit(arrivals + ID, 3, memory_order_relaxed,
                                        memory_scope_work_group);
}

global char before_aligned = 1;
global int aligned[2] __attribute__((aligned(128)));
global char before_wide = 2;
global float16 wide;

kernel void read_alignment(global int *out, int one)
{
    // The optimiser takes the alignment for granted, unless it loses sight of the address.
    volatile size_t address = ID % 2 ? (size_t)aligned : (size_t)&wide;
    out[ID] = address % (ID % 2 ? 128 : 64) + (ID < 4 ? before_aligned : before_wide);
    if (one == 2)
        before_aligned = before_wide = out[ID];
}

// Half of the least that a device must allow for one variable.
global int large[8192];

kernel void fill_large(global int *out, int one)
{
    for (int i = ID; i < 8192; i += 8)
        large[i] += i;
}

kernel void read_large(global int *out, int one)
{
    out[ID] = large[8191 - 1000 * ID];
}
