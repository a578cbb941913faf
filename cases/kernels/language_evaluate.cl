// Works out one expression of x and y, which have LANES lanes of the type SCALAR.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
#if LANES == 1
#define WIDE(name) name
#define LOAD(from) from[id]
#define STORE(value, to) to[id] = value
#define TRUTH(test) REAL(test)
#else
#define WIDE(name) JOIN(name, LANES)
#define LOAD(from) WIDE(vload)(id, from)
#define STORE(value, to) WIDE(vstore)(value, id, to)
#define TRUTH(test) REAL(-(test)) // in a vector, true is -1
#endif
#define REAL(value) JOIN(convert_, WIDE(SCALAR))(value)
#define WHOLE(value) WIDE(convert_int)(value)

kernel void language_evaluate(int row, global SCALAR *out, global const SCALAR *xs,
                              global const SCALAR *ys)
{
    size_t id = get_global_id(0);
    WIDE(SCALAR) x = LOAD(xs), y = LOAD(ys), result = 0, second = 0;
    WIDE(int) whole = 99;
    switch (row) {
    ROWS
    }
    STORE(result, out);
}
