/* Memory on the host that steps refer to by name. */
#include "base/files.h"
#include "harness/calls.h"

static Buffer *allocate_on_host(Test *t, Type type, Argument size, Argument contents)
{
    Buffer *memory =
        call_aside(t, OPENCL("host_memory", with_text("type", type_name(type)), size, contents));
    memory->read_as = type;
    return memory;
}

Buffer *host_copy(Test *t, Data contents)
{
    return allocate_on_host(t, contents.type, with_number("size", data_bytes(&contents)),
                            with_data("data", contents));
}

Buffer *host_room(Test *t, Type type, Number count)
{
    Number bytes = type_size(type) == 1 ? count : with_operand(t, count, "*", type_size(type));
    require(t, bytes.value <= 256 * MEBIBYTE, "The case would need %s bytes on the host.",
            count_label(bytes.value).text);
    return allocate_on_host(t, type, with_worked_out(t, "size", bytes), (Argument){{NULL}});
}

Buffer *host_list(Test *t, const Number *numbers, size_t count)
{
    Buffer *list = host_room(t, TYPE_SIZE, constant(count, ""));
    for (size_t i = 0; i < count; i++)
        call_aside(t, OPENCL("store_size", with_object("list", list), with_number("index", i),
                             with_worked_out(t, "value", numbers[i])));
    return list;
}

Answer host_answer(const Buffer *memory, const char *what)
{
    return (Answer){memory->name, what, memory->read_as, memory->contents, memory->bytes, memory};
}
