#include "atomics.h"

static const Type integers[] = {TYPE_INT, TYPE_UINT, TYPE_LONG, TYPE_ULONG};

/* Each `statement` is the call's arguments. */
static const Operation old_functions[] = {
    {"add", ADD, "p, x"},     {"sub", SUBTRACT, "p, x"},  {"inc", INCREMENT, "p"},
    {"dec", DECREMENT, "p"},  {"xchg", EXCHANGE, "p, x"}, {"cmpxchg", COMPARE_EXCHANGE, "p, x, 7"},
    {"min", MINIMUM, "p, x"}, {"max", MAXIMUM, "p, x"},   {"and", AND, "p, x"},
    {"or", OR, "p, x"},       {"xor", XOR, "p, x"},
};

static void add_old_function(Test *t, Rows *rows, const char *prefix, const Operation *function,
                             Type type)
{
    Row row = {label("%s_%s of %s", prefix, function->name, type_name(type)), type,
               .subject = function, .variant = IN_BOTH};
    bool is_extended = function->change >= AND && function->change <= MAXIMUM;
    if (is_long(type)) {
        row.needs[0] = is_extended ? "cl_khr_int64_extended_atomics" : "cl_khr_int64_base_atomics";
    } else if (equal(prefix, "atom")) {
        row.needs[0] = is_extended ? "cl_khr_global_int32_extended_atomics"
                                   : "cl_khr_global_int32_base_atomics";
        row.needs[1] =
            is_extended ? "cl_khr_local_int32_extended_atomics" : "cl_khr_local_int32_base_atomics";
    }
    add_operation(t, rows, row, "",
                  label("old = %s_%s(%s)", prefix, function->name, function->statement).text);
}

static void old_atomics(Test *t)
{
    static const Operation exchange = {"xchg", EXCHANGE, "p, x"};
    require_c_version(t, 110);
    require(t, !device(t)->is_embedded, "An embedded device may lack these functions.");
    Rows *rows = new_rows(t);
    for (size_t f = 0; f < COUNT_OF(old_functions); f++)
        for (size_t i = 0; i < COUNT_OF(integers); i++) {
            Type type = integers[i];
            if (!is_long(type))
                add_old_function(t, rows, "atomic", &old_functions[f], type);
            if (is_long(type) || is_thorough(t))
                add_old_function(t, rows, "atom", &old_functions[f], type);
        }
    add_old_function(t, rows, "atomic", &exchange, TYPE_FLOAT);
    run_rows(t, rows, "language_atomics", cell_options("").text, check_operation);
}

#define COMPARE(strength) \
    "atomic_compare_exchange_" strength "_explicit(p, &x, 7, memory_order_relaxed, " RELAXED ")"

static const Operation operations[] = {
    {"atomic_fetch_add", ADD, FETCH("add")},
    {"atomic_fetch_sub", SUBTRACT, FETCH("sub")},
    {"atomic_fetch_and", AND, FETCH("and")},
    {"atomic_fetch_or", OR, FETCH("or")},
    {"atomic_fetch_xor", XOR, FETCH("xor")},
    {"atomic_fetch_min", MINIMUM, FETCH("min")},
    {"atomic_fetch_max", MAXIMUM, FETCH("max")},
    {"atomic_exchange", EXCHANGE, EXCHANGE_EXPLICITLY},
    {"atomic_load", LOAD, LOAD_EXPLICITLY},
    {"atomic_store", EXCHANGE, STORE_EXPLICITLY},
    {"A strong compare-exchange", COMPARE_EXCHANGE, COMPARE("strong") "; old = x"},
    {"The truth of a compare-exchange", COMPARE_EXCHANGE_TRUTH, "old = " COMPARE("strong")},
    /* It may fail for no reason, and then leaves x as it was. */
    {"A weak compare-exchange", COMPARE_EXCHANGE,
     "old = x; for (int i = 0; i < 1000 && !" COMPARE("weak") " && x == old; i++) {} old = x"},
};

static void c11_by_type(Test *t)
{
    static const Type types[] = {TYPE_INT,   TYPE_UINT,  TYPE_LONG,
                                 TYPE_ULONG, TYPE_FLOAT, TYPE_DOUBLE};
    Label options = cell_options(require_feature(t, NULL));
    Rows *rows = new_rows(t);
    for (const Operation *each = operations; each < operations + COUNT_OF(operations); each++)
        for (size_t i = 0; i < COUNT_OF(types); i++) {
            Row row = {label("%s of %s", each->name, type_name(types[i])),
                       types[i],
                       {LONG_ATOMICS},
                       .subject = each,
                       .variant = IN_BOTH};
            if (type_size(row.type) < 8)
                row.needs[0] = row.needs[1] = NULL;
            /* The loop around the weak form would take -0 for +0. */
            if (!type_is_real(row.type) ||
                (each->change >= EXCHANGE && !strstr(each->statement, "weak")))
                add_operation(t, rows, row, "atomic_", each->statement);
        }
    run_rows(t, rows, "language_atomics", options.text, check_operation);
}

#define ACQUIRE_RELEASE "__opencl_c_atomic_order_acq_rel"
#define SEQUENTIAL "__opencl_c_atomic_order_seq_cst"
#define DEVICE_SCOPE "__opencl_c_atomic_scope_device"

typedef struct {
    const char *name, *feature;
    const char *of_load, *of_store; /* the nearest order that each may have */
} Order;

static const Order orders[] = {
    {"relaxed", NULL, "relaxed", "relaxed"},
    {"acquire", ACQUIRE_RELEASE, "acquire", "relaxed"},
    {"release", ACQUIRE_RELEASE, "relaxed", "release"},
    {"acq_rel", ACQUIRE_RELEASE, "acquire", "release"},
    {"seq_cst", SEQUENTIAL, "seq_cst", "seq_cst"},
};

static const struct {
    const char *name, *feature;
} scopes[] = {
    {"work_group", NULL},
    {"device", DEVICE_SCOPE},
    {"all_svm_devices", "__opencl_c_atomic_scope_all_devices"},
};

static const Operation ordered[] = {
    {"An addition", ADD},
    {"A load and a store", EXCHANGE},
    {"A compare-exchange", COMPARE_EXCHANGE},
};

/* With no scope, or with neither, the call leaves them to their defaults. */
static void add_ordered(Test *t, Rows *rows, const Order *order, const char *scope, Row row)
{
    const char *form = order ? "_explicit" : "";
    Label end = scope ? label(", memory_scope_%s", scope) : (Label){""};
    Label change = {""}, load = {""}, store = {""};
    if (order) {
        change = label(", memory_order_%s", order->name);
        load = label(", memory_order_%s%s", order->of_load, end.text);
        store = label(", memory_order_%s%s", order->of_store, end.text);
    }
    Label statements[] = {
        label("old = atomic_fetch_add%s(p, x%s%s)", form, change.text, end.text),
        label("old = atomic_load%s(p%s); atomic_store%s(p, x%s)", form, load.text, form,
              store.text),
        label("atomic_compare_exchange_strong%s(p, &x, 7%s%s); old = x", form, change.text,
              load.text),
    };
    for (size_t i = 0; i < COUNT_OF(ordered); i++) {
        row.name = label("%s, %s, %s", ordered[i].name, order ? order->name : "default order",
                         scope ? scope : "default scope");
        row.subject = &ordered[i];
        add_operation(t, rows, row, "atomic_", statements[i].text);
    }
}

static void c11_by_order(Test *t)
{
    Label options = cell_options(require_feature(t, NULL));
    Rows *rows = new_rows(t);
    for (const Order *order = orders; order < orders + COUNT_OF(orders); order++)
        for (size_t i = 0; i < COUNT_OF(scopes); i++)
            add_ordered(t, rows, order, scopes[i].name,
                        (Row){.type = TYPE_INT,
                              .needs = {order->feature, scopes[i].feature},
                              .variant = IN_BOTH});
    Row by_default = {.type = TYPE_INT, .needs = {SEQUENTIAL, DEVICE_SCOPE}, .variant = IN_BOTH};
    add_ordered(t, rows, &orders[0], NULL, by_default);
    add_ordered(t, rows, NULL, NULL, by_default);
    run_rows(t, rows, "language_atomics", options.text, check_operation);
}

static const Case cases[] = {
    {"language/atomics-1.x",
     .asks = "Does each atomic function of OpenCL C 1.x leave and return the right values?",
     .story = "Histograms and counters use the old value that an atomic returns, as well as the "
              "new one.",
     .source = "The OpenCL C specification", .rule = RULE_C_ATOMIC, .run = old_atomics},
    {"language/atomics-by-type",
     .asks = "Does each C11 atomic operation leave and return the right values, for every type?",
     .story = "Drivers have a separate function for each type and address space, and few programs "
              "try them all.",
     .source = "The OpenCL C specification", .rule = RULE_C_ATOMIC_C11, .run = c11_by_type},
    {"language/atomics-by-order",
     .asks = "Do C11 atomics work with each memory order and scope that the device offers?",
     .story = "Drivers have a separate function for each order and scope, and few programs try "
              "them all.",
     .source = "The OpenCL C specification", .rule = RULE_C_ATOMIC_C11, .run = c11_by_order},
};
