/* Sends steps to the supervisor, and puts their bulk data beside the results. */
#include <math.h>
#include <stdlib.h>
#include <uv.h>

#include "base/bulk.h"
#include "base/event_pipe.h"
#include "harness/test.h"

void record_step(Test *t, Step step)
{
    if (t->is_quiet)
        return;
    close_trial(t);
    step.stretch = t->stretch;
    t->step_count++;
    send_event("step", to_json(map_step, &step));
}

void keep_quiet(Test *t, const char *doing)
{
    t->is_quiet = true;
    t->step_count = 0;
    send_event("rewind", json_count(0));
    send_doing(doing);
}

void record_reply(Test *t)
{
    if (!t->is_quiet)
        send_event("amend", to_json(map_reply, &t->reply));
}

/* JSON has one word for all NaNs, and a kernel can tell them apart. */
static bool has_unusual_nan(const Data *data)
{
    if (data->type != TYPE_FLOAT && data->type != TYPE_DOUBLE)
        return false;
    for (size_t i = 0; i < data->value_count; i++) {
        uint64_t bits = load_element(data->type, data->values, i);
        if (isnan(real_of_bits(data->type, bits)) && bits != bits_of_real(data->type, NAN))
            return true;
    }
    return false;
}

RecordedData record_data(Test *t, Data data, bool is_needed)
{
    RecordedData recorded = {data};
    if (data.kind != DATA_VALUES ||
        (data.value_count <= LONGEST_LIST_IN_JSON && !has_unusual_nan(&data)))
        return recorded;
    recorded.data.values = NULL;
    const char *folder = t->request->results_folder;
    if (!is_needed || !folder)
        return recorded;
    Label name;
    int error = store_bulk(folder, data.values, data.value_count * type_size(data.type), &name);
    if (error)
        give_up(t, "%s/%s: %s", folder, name.text, uv_strerror(error));
    recorded.stored = keep(t, copy_text(name.text));
    return recorded;
}
