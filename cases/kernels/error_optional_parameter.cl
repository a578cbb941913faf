// A parameter of a kind that not every device has. The kernel is never launched.
#if defined(PIPE)
kernel void error_optional_parameter(read_only pipe uint source, global uint *out)
{
    out[0] = get_pipe_num_packets(source);
}
#elif defined(QUEUE)
kernel void error_optional_parameter(queue_t queue, global uint *out)
{
    out[0] = 0;
}
#else
#pragma OPENCL EXTENSION cl_khr_depth_images : enable
kernel void error_optional_parameter(read_only image2d_depth_t depths, global uint *out)
{
    out[0] = get_image_width(depths);
}
#endif
