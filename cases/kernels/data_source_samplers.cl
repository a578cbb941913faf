/* Each item reads one colour, at walk.lo + walk.hi * its id. The samplers of one image must agree
 * on normalising, so there are two images. */

constant sampler_t edge =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
const sampler_t border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
constant sampler_t scaled = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
const sampler_t repeated = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;

float4 read_in_helper(read_only image2d_t image, sampler_t sampler, float2 place)
{
    return read_imagef(image, sampler, place);
}

kernel void read_by_source_samplers(global float4 *colours, float8 walk, uint choice,
                                    read_only image2d_t plain, read_only image2d_t normalized)
{
    const sampler_t linear =
        CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
    const sampler_t mirrored =
        CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_LINEAR;
    size_t x = get_global_id(0), y = get_global_id(1);
    float2 place = walk.s01 + walk.s45 * (float2)((float)x, (float)y);
    float4 seen[] = {
        read_imagef(plain, edge, place),
        read_in_helper(plain, border, place),
        read_imagef(plain, linear, place),
        read_imagef(normalized, scaled, place),
        read_imagef(normalized, repeated, place),
        read_in_helper(normalized, mirrored, place),
    };
    colours[y * get_global_size(0) + x] = seen[choice];
}
