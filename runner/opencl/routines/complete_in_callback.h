#pragma once

static void CL_CALLBACK complete_in_callback(cl_event event, cl_int status, void *user_event)
{
    (void)event, (void)status;
    cl.clSetUserEventStatus(user_event, CL_COMPLETE);
}
