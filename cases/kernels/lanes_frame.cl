/* Goes before each other lanes_*.cl, which defines first_wrong_line().
 *
 * The driver chooses which items form a sub-group, so no result can be known beforehand. Each item
 * works out the right one from the operands of its peers, and writes the source line of its first
 * wrong result, or 0. The options give the type T, its LOWEST and HIGHEST values or its WIDTH, and
 * any REQUIRED sub-group size. */
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define MOST_ITEMS 128u
#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)

#define SEED(l) seeds[(l) % 256]
#if defined WIDTH
#define OPERAND(l) JOIN(convert_, T)(JOIN(vload, WIDTH)(0, &SEED(l)) % 127u)
#define SAME(a, b) all((a) == (b))
#elif defined IS_REAL
#define OPERAND(l) (T)((int)(SEED(l) % 32) - 16) /* so that sums are exact in any order */
#define SUMMAND(l) OPERAND(l)
#else
#ifdef IS_LONG
#define OPERAND(l) (T)upsample(SEED(l), SEED((l) + 100))
#else
#define OPERAND(l) (T)SEED(l)
#endif
#define SUMMAND(l) (T)(OPERAND(l) / 64) /* so that no sum overflows */
#endif
#ifndef SAME
#define SAME(a, b) ((a) == (b))
#endif
#define FACTOR(l) (T)((l) < 4 ? 2 + (int)(SEED(l) & 1) : (l) == 5 ? -1 : 1)
/* A predicate is true for any value but 0. These two are even, and share no bit. */
#define PREDICATE(l) (SEED(l) & 4 ? (SEED(l) & 8 ? -256 : 2) : 0)

/* With IS_DIVERGENT, only some items of each sub-group take the branch that holds the calls. */
#ifdef IS_DIVERGENT
#define IS_ACTIVE(l) ((SEED(l) & 0x300) != 0)
#else
#define IS_ACTIVE(l) 1
#endif

#define EXPECT(truth) wrong = min(wrong, (truth) ? UINT_MAX : (uint)__LINE__)
/* For a call whose result is undefined where `is_defined` is false. */
#define EXPECT_WHERE(is_defined, call, value) \
    { T got = call; EXPECT(!(is_defined) | SAME(got, (T)(value))); }
#define EXPECT_LANE(call, l) EXPECT_WHERE(((l) < size) & IS_ACTIVE(l), call, OPERAND(l))

#define ADD(a, b) ((a) + (b))
#define MUL(a, b) ((a) * (b))
#define AND(a, b) ((a) & (b))
#define OR(a, b) ((a) | (b))
#define XOR(a, b) ((a) ^ (b))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define TRUTH(l) (PREDICATE(l) != 0)
/* Combines the operands of the active lanes `l` that count. All lanes take the same turns. */
#define EXPECT_FOLD(call, combine, identity, operand, counts) \
    { \
        T fold = identity; \
        for (uint l = 0; l < size; l++) \
            fold = (counts) & IS_ACTIVE(l) ? (T)combine(fold, operand(l)) : fold; \
        EXPECT((call) == fold); \
    }

#define PARAMETERS \
    global const uint *seeds, global uint *spare, local uint *shared, uint item, uint lane, \
        uint size, uint wrong
uint first_wrong_line(PARAMETERS);

#ifdef REQUIRED
__attribute__((intel_reqd_sub_group_size(REQUIRED)))
#endif
kernel void try_lanes(global uint *out, global const uint *seeds, global uint *spare)
{
    local uint shared[2 * MOST_ITEMS] __attribute__((aligned(16)));
    uint item = get_local_id(0) +
                get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2));
    uint size = clamp(get_sub_group_size(), 1u, MOST_ITEMS);
#ifdef COUNTS_HEADS /* so that a wrong get_sub_group_size() hides no other fault */
    local uint member_of[MOST_ITEMS];
    member_of[item] = get_sub_group_id();
    barrier(CLK_LOCAL_MEM_FENCE);
    size = 0;
    for (uint i = 0; i < get_local_size(0) * get_local_size(1); i++)
        size += member_of[i] == get_sub_group_id();
#endif
    uint wrong = first_wrong_line(seeds + get_group_id(0) * 7 + get_sub_group_id() % 16 * 13, spare,
                                  shared, item, get_sub_group_local_id(), size, UINT_MAX);
    out[get_global_id(0) +
        get_global_size(0) * (get_global_id(1) + get_global_size(1) * get_global_id(2))] =
        wrong == UINT_MAX ? 0 : wrong;
}

