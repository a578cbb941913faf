/* The options give the SUFFIX for T. Each sub-group has its own stretch of `spare`, and only whole
 * sub-groups may use these functions. */
#define READ(width) JOIN(JOIN(intel_sub_group_block_read, SUFFIX), width)
#define WRITE(width) JOIN(JOIN(intel_sub_group_block_write, SUFFIX), width)
#define EXPECT_STRIDED(value, width, memory) \
    { \
        T parts[width]; \
        JOIN(vstore, width)(value, 0, parts); \
        for (uint i = 0; i < width; i++) \
            EXPECT(parts[i] == (memory)[lane + i * size]); \
    }

uint first_wrong_line(PARAMETERS)
{
    if (size != get_max_sub_group_size() || size > 64)
        return wrong;
    /* A read needs an alignment of 4 bytes, and a write one of 16. */
    global const T *in = (global const T *)(seeds - ((size_t)seeds & 4) / 4 + (sizeof(T) < 8 ? 1 : 2));
    T one = READ()(in);
    JOIN(T, 2) two = READ(2)(in);
    JOIN(T, 4) four = READ(4)(in);
    JOIN(T, 8) eight = READ(8)(in);
    EXPECT(one == in[lane]);
    EXPECT_STRIDED(two, 2, in);
    EXPECT_STRIDED(four, 4, in);
    EXPECT_STRIDED(eight, 8, in);

    uint first_item = (get_group_id(0) * 64 + get_sub_group_id() * size) % 128;
    global T *out = (global T *)spare + first_item * 64;
    WRITE()(out, one);
    WRITE(2)(out + 16 * size, two);
    WRITE(4)(out + 32 * size, four);
    WRITE(8)(out + 48 * size, eight);
    sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
    EXPECT(one == out[lane]);
    EXPECT_STRIDED(two, 2, out + 16 * size);
    EXPECT_STRIDED(four, 4, out + 32 * size);
    EXPECT_STRIDED(eight, 8, out + 48 * size);
    return wrong;
}
