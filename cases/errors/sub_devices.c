#include "device_features.h"

enum { MOST_PARTS = 1024, NO_DOMAIN = 1 << 20 };

static Call partition(Test *t)
{
    return kept_call(t, OPENCL("clCreateSubDevices", with_number("entries", MOST_PARTS),
                               with_room(TYPE_SIZE, MOST_PARTS)));
}

static Call by_counts(Test *t)
{
    require_partition_scheme(t, CL_DEVICE_PARTITION_BY_COUNTS);
    Call request = partition(t);
    change_argument(t, &request,
                    with_wide_properties("properties", CL_DEVICE_PARTITION_BY_COUNTS, 1, 1, 0, 0));
    return request;
}

static Call equally(Test *t)
{
    require_partition_scheme(t, CL_DEVICE_PARTITION_EQUALLY);
    return partition(t);
}

static Call by_domain(Test *t)
{
    require_partition_scheme(t, CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN);
    return partition(t);
}

static Call without_equal_parts(Test *t)
{
    require_lack(t, has_partition_scheme(t, CL_DEVICE_PARTITION_EQUALLY), "equal partitions");
    return partition(t);
}

static Call without_counts(Test *t)
{
    require_lack(t, has_partition_scheme(t, CL_DEVICE_PARTITION_BY_COUNTS), "counted partitions");
    return partition(t);
}

static Call without_fourth_cache(Test *t)
{
    require_version(t, 120);
    Number domains = device_number(t, CL_DEVICE_PARTITION_AFFINITY_DOMAIN, TYPE_ULONG);
    require_lack(t, with_operand(t, domains, "&", CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE),
                 "a level 4 cache to partition by");
    return partition(t);
}

static Object *part_above_the_whole(Test *t)
{
    return HOST_LIST(t, named_constant(CL_DEVICE_PARTITION_EQUALLY),
                     with_operand(t, compute_units(t), "+", 1), constant(0, ""));
}

static Object *counts_above_the_whole(Test *t)
{
    return HOST_LIST(t, named_constant(CL_DEVICE_PARTITION_BY_COUNTS), compute_units(t),
                     constant(1, ""), constant(0, ""), constant(0, ""));
}

static void store(Test *t, Object *list, Number index, Number value)
{
    call(t, OPENCL("store_size", with_object("list", list), with_worked_out(t, "index", index),
                   with_worked_out(t, "value", value)));
}

static Object *one_part_too_many(Test *t)
{
    Number most = device_number(t, CL_DEVICE_PARTITION_MAX_SUB_DEVICES, TYPE_UINT);
    require_that(t, with_operand(t, most, "<", MOST_PARTS), "The device has very many parts.");
    Object *list = host_copy(t, fill(TYPE_SIZE, MOST_PARTS + 3, 1));
    store(t, list, constant(0, ""), named_constant(CL_DEVICE_PARTITION_BY_COUNTS));
    store(t, list, with_operand(t, most, "+", 2), constant(0, ""));
    store(t, list, with_operand(t, most, "+", 3), constant(0, ""));
    return list;
}

static void adopt_parts(Test *t, const Call *request, Object *list)
{
    (void)request;
    adopt_all(t, list, OBJECT_DEVICE);
}

/* Whatever a supported scheme cannot do, the device "could not be further partitioned". */
static const ErrorRow rows[] = {
    {"The properties are NULL", {NONE("properties")}, {CL_INVALID_VALUE}, .instead = partition},
    {"The properties are empty",
     {WIDE_PROPERTIES("properties", 0)},
     {CL_INVALID_VALUE},
     .instead = partition},
    {"The scheme is unknown",
     {WIDE_PROPERTIES("properties", CL_DEVICE_TYPE, 1)},
     {CL_INVALID_VALUE},
     .instead = partition},
    {"The device has no equal partitions",
     {WIDE_PROPERTIES("properties", CL_DEVICE_PARTITION_EQUALLY, 1)},
     {CL_INVALID_VALUE, CL_DEVICE_PARTITION_FAILED},
     .instead = without_equal_parts},
    {"The device has no counted partitions",
     {WIDE_PROPERTIES("properties", CL_DEVICE_PARTITION_BY_COUNTS, 1, 0)},
     {CL_INVALID_VALUE, CL_DEVICE_PARTITION_FAILED, CL_INVALID_DEVICE_PARTITION_COUNT},
     .instead = without_counts},
    {"The device lacks that affinity domain",
     {WIDE_PROPERTIES("properties", CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN,
                      CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE)},
     {CL_INVALID_VALUE, CL_DEVICE_PARTITION_FAILED},
     .instead = without_fourth_cache},
    {"The affinity domain is an undefined bit",
     {WIDE_PROPERTIES("properties", CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, NO_DOMAIN)},
     {CL_INVALID_VALUE, CL_DEVICE_PARTITION_FAILED},
     .instead = by_domain},
    {"Equal parts have no compute units",
     {WIDE_PROPERTIES("properties", CL_DEVICE_PARTITION_EQUALLY, 0)},
     {CL_INVALID_VALUE, CL_DEVICE_PARTITION_FAILED},
     .tolerated = {CL_INVALID_DEVICE_PARTITION_COUNT},
     .instead = equally},
    {"An equal part is larger than the device",
     {OBJECT("properties", part_above_the_whole)},
     {CL_INVALID_VALUE, CL_DEVICE_PARTITION_FAILED, CL_INVALID_DEVICE_PARTITION_COUNT},
     .instead = equally},
    {"The counts add up to more than the device has",
     {OBJECT("properties", counts_above_the_whole)},
     {CL_INVALID_DEVICE_PARTITION_COUNT, CL_INVALID_VALUE, CL_DEVICE_PARTITION_FAILED}},
    {"There are more counts than the device may have parts",
     {OBJECT("properties", one_part_too_many)},
     {CL_INVALID_DEVICE_PARTITION_COUNT, CL_INVALID_VALUE, CL_DEVICE_PARTITION_FAILED}},
    {"A count is negative",
     {WIDE_PROPERTIES("properties", CL_DEVICE_PARTITION_BY_COUNTS, 2, SIZE_MAX, 0)},
     {CL_INVALID_DEVICE_PARTITION_COUNT, CL_INVALID_VALUE, CL_DEVICE_PARTITION_FAILED}},
    {"The list is too short for the parts", {NUMBER("entries", 1)}, {CL_INVALID_VALUE}},
    {"There is a list, and its length is 0", {NUMBER("entries", 0)}, {CL_INVALID_VALUE}},
};

static const Case cases[] = {
    ERROR_CASE(clCreateSubDevices, rows, SUBJECT(by_counts, .after_success = adopt_parts),
               NOTHING_LEFT_OUT),
};
