// Is linked with object_link_second.cl, which has an `own` too, and with tripled.cl.
extern constant int squares[4];
int from_second(int number);
kernel void second_kernel(global int *out);

static int own(int number)
{
    return number + 100;
}

kernel void first_kernel(global int *out)
{
    out[0] = own(1);
    out[1] = from_second(1);
    out[2] = squares[get_global_id(0) + 3];
    second_kernel(out + 3);
}
