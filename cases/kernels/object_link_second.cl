int tripled(int number);

constant int squares[4] = {0, 1, 4, 9};

static int own(int number)
{
    return number + 200;
}

int from_second(int number)
{
    return tripled(own(number));
}

kernel void second_kernel(global int *out)
{
    out[0] = 77;
}
