typedef struct {
    uint words[COUNT];
} block;

kernel void info_large_argument(global uint *out, block given)
{
    for (uint i = 0; i < COUNT; i++)
        out[i] = given.words[i];
}
