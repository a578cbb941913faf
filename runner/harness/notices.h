/* Callbacks that count their calls. A record is the `user_data` of any count_..._notice of
 * opencl/routines.h, or the `callback_data` of count_event_notice. */
#pragma once

#include "harness/calls.h"

Buffer *notice_record(Test *t);
/* How often the callback has been called so far. */
Number notices_now(Test *t, const Buffer *record);
/* The same, after waiting up to two seconds for `count` calls. */
Number await_notices(Test *t, const Buffer *record, unsigned count);
/* Grows with each call of any callback, so it tells which of two came last. */
Number notice_order(const Buffer *record);
/* What an event's callback was told last, as a cl_uint. */
Number notice_status(const Buffer *record);
/* Gives the driver time to do what it must not. */
void pause_for(Test *t, unsigned milliseconds);
