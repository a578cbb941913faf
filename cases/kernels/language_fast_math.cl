// Works out one expression of x and y.
kernel void language_fast_math(int row, global float *out, global const float *xs, float y)
{
    size_t id = get_global_id(0);
    float x = xs[id], result = 0, cosine;
    switch (row) {
    ROWS
    }
    out[id] = result;
}
