#include "model/status.h"

#include "base/text.h"

const char *const status_names[STATUS_COUNT] = {
    "", "skip", "pass", "note", "error", "fail", "interrupted", "timeout", "crash",
};

const char *status_name(Status status)
{
    return status_names[status];
}

Status status_from_name(const char *name)
{
    for (int status = 0; status < STATUS_COUNT; status++)
        if (equal(status_names[status], name))
            return (Status)status;
    return STATUS_NONE;
}

bool is_finding(Status status)
{
    return status >= STATUS_FAIL;
}
