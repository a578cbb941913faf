#include "partition.h"

static void expect_parent(Test *t, const Object *child, const Object *parent)
{
    Answer told = answer_of(t, child, CL_DEVICE_PARENT_DEVICE, TYPE_SIZE, 1);
    expect_that(t, called(answer_is(t, told, 0, parent), "CL_DEVICE_PARENT_DEVICE is the parent"));
}

static void expect_partition_type(Test *t, const Object *child, const Buffer *properties,
                                  size_t count)
{
    Answer told = answer_of(t, child, CL_DEVICE_PARTITION_TYPE, TYPE_SIZE, MOST_PROPERTIES);
    Answer given = host_answer(properties, "the properties given");
    for (size_t i = 0; i < count; i++)
        expect_number(t, answer_value(told, i), IS_EQUAL_TO, answer_value(given, i));
}

static void equally(Test *t, const void *unused)
{
    (void)unused;
    Partition made = halves(t, the_device(t));
    expect_parent(t, made.second, the_device(t));
    expect_partition_type(t, made.second, made.properties, 2);
    expect_number(t, units_of(t, made.first), IS_EQUAL_TO, half_of(t, the_device(t)));
    expect_number(t, units_of(t, made.second), IS_EQUAL_TO, half_of(t, the_device(t)));
}

static void by_counts(Test *t, const void *unused)
{
    (void)unused;
    require_partition(t, the_device(t), CL_DEVICE_PARTITION_BY_COUNTS);
    Number rest = with_operand(t, units_of(t, the_device(t)), "-", 1), end = constant(0, "");
    Partition made = partition(t, the_device(t),
                               HOST_LIST(t, named_constant(CL_DEVICE_PARTITION_BY_COUNTS), rest,
                                         constant(1, ""), end, end));
    expect_equal(t, made.count, 2);
    expect_parent(t, made.second, the_device(t));
    expect_partition_type(t, made.second, made.properties, 3);
    /* The text gives them no order. */
    Number product = combined(t, units_of(t, made.first), "*", units_of(t, made.second));
    expect_number(t, called(product, "the product of their compute units"), IS_EQUAL_TO, rest);
}

static void by_affinity(Test *t, const void *unused)
{
    (void)unused;
    require_partition(t, the_device(t), CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN);
    Number next = named_constant(CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE);
    Number domains = device_number(t, CL_DEVICE_PARTITION_AFFINITY_DOMAIN, TYPE_ULONG);
    require_that(t, combined(t, domains, "&", next), "The device cannot choose a domain itself.");
    Partition made = partition(t, the_device(t),
                               HOST_LIST(t, named_constant(CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN),
                                         next, constant(0, "")));
    expect_parent(t, made.first, the_device(t));
    expect_partition_type(t, made.first, made.properties, 1);
    Number used = answer_value(
        answer_of(t, made.first, CL_DEVICE_PARTITION_TYPE, TYPE_SIZE, MOST_PROPERTIES), 1);
    expect_that(t, called(combined(t, used, "&", with_operand(t, next, "-", 1)),
                          "CL_DEVICE_PARTITION_TYPE names the domain that was used"));
}

static void only_counted(Test *t, const void *unused)
{
    (void)unused;
    Partition made = halves(t, the_device(t));
    Answer none = answer_to(t, OPENCL("clCreateSubDevices",
                                      with_object("properties", made.properties), without("list")));
    expect_number(t, answer_size(none), IS_EQUAL_TO, made.count);
}

static void partitioned_again(Test *t, const void *unused)
{
    (void)unused;
    Object *half = halves(t, the_device(t)).first, *quarter = halves(t, half).second;
    expect_parent(t, quarter, half);
    expect_number(t, units_of(t, quarter), IS_EQUAL_TO, half_of(t, half));
}

static void partitions(Test *t)
{
    run_part(t, "Equally", equally, NULL);
    run_part(t, "By counts", by_counts, NULL);
    run_part(t, "By affinity domain", by_affinity, NULL);
    run_part(t, "They are only counted", only_counted, NULL);
    run_part(t, "A sub-device is partitioned again", partitioned_again, NULL);
}

static const Case cases[] = {
    {"object/sub-devices", .asks = "Is a device partitioned as asked, in each way that it lists?",
     .story = "Programs keep some cores for themselves this way, and size their work by what each "
              "sub-device reports.",
     .source = "The specification", .rule = RULE_OB_PARTITION, .run = partitions},
};
