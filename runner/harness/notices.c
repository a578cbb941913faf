#include "harness/notices.h"

enum { COUNT, ORDER, STATUS, RECORD_LENGTH };
enum { PATIENCE_MILLISECONDS = 2000 };

static Number entry(const Buffer *record, size_t index, const char *what)
{
    return called(answer_value(host_answer(record, what), index), "%s", what);
}

Buffer *notice_record(Test *t)
{
    return host_copy(t, fill(TYPE_UINT, RECORD_LENGTH, 0));
}

Number notices_now(Test *t, const Buffer *record)
{
    /* A copy, so that a reproducer judges the count of this moment too. */
    Buffer *copy =
        call_aside(t, OPENCL("host_memory", with_text("type", type_name(TYPE_UINT)),
                             with_number("size", sizeof(cl_uint)), with_object("data", record)));
    copy->read_as = TYPE_UINT;
    return entry(copy, COUNT, "the number of callbacks");
}

Number await_notices(Test *t, const Buffer *record, unsigned count)
{
    call_aside(t, OPENCL("await_count", with_object("record", record), with_number("count", count),
                         with_number("milliseconds", PATIENCE_MILLISECONDS)));
    Number calls = entry(record, COUNT, "the number of callbacks");
    calls.depends_on_time = calls.value < count;
    return calls;
}

Number notice_order(const Buffer *record)
{
    return entry(record, ORDER, "the callback's place in the order of calls");
}

Number notice_status(const Buffer *record)
{
    return entry(record, STATUS, "the status that the callback got");
}

void pause_for(Test *t, unsigned milliseconds)
{
    call_aside(t, OPENCL("sleep_for", with_number("milliseconds", milliseconds)));
}
