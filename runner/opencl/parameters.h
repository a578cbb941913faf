/* The kinds of parameter that a row of calls.def can name. Only calls.c includes this.
 *
 * Each kind has a text, "kind" or "kind:key", which goes into the recorded step. The key names the
 * argument that the parameter is taken from; one that the caller leaves out is 0 or NULL.
 * harness/arguments.c makes a real argument of each kind, and the reproducer's writer prints it. */
#pragma once

/* What the worker has open. THE_QUEUE is the argument `queue`, where there is one. */
#define THE_PLATFORM AS_POINTER("platform")
#define THE_DEVICE AS_POINTER("device")
#define THE_DEVICE_AS_LIST AS_NUMBER(cl_uint, "one"), AS_POINTER("devices")
#define THE_CONTEXT AS_POINTER("context")
#define THE_CONTEXT_PROPERTIES AS_POINTER("context_properties")
#define THE_QUEUE AS_POINTER("queue")

/* What the caller gives. */
#define A_NUMBER(type, key) AS_NUMBER(type, "number:" #key)
#define A_TEXT(key) AS_POINTER("text:" #key)
#define AN_OBJECT(key) AS_POINTER("object:" #key)
#define A_LIST_OF_OBJECTS(key) THE_LENGTH_OF(key), AS_POINTER("objects:" #key)
#define A_LIST_OF_SIZES(key) AS_POINTER("sizes:" #key)
#define A_SOURCE(key) THE_LENGTH_OF(key), AS_POINTER("source:" #key), NOTHING
#define HOST_DATA(key) AS_POINTER("data:" #key)
#define THE_LENGTH_OF(key) AS_NUMBER(cl_uint, "length:" #key)
#define THE_BYTES_OF(key) AS_NUMBER(size_t, "bytes:" #key)
#define A_WAIT_LIST A_LIST_OF_OBJECTS(after)
#define NOTHING AS_NOTHING("null")
/* One of the arguments `object`, `value` and `local_bytes`. */
#define A_KERNEL_ARGUMENT AS_NUMBER(size_t, "argument_size"), AS_POINTER("argument_value")

/* Structures: "struct:type:member=key,member=key". */
#define AN_IMAGE_FORMAT \
    AS_POINTER("struct:cl_image_format:image_channel_order=channel_order," \
               "image_channel_data_type=channel_type")
#define AN_IMAGE_SHAPE \
    AS_POINTER("struct:cl_image_desc:image_type=image_type,image_width=width,image_height=height," \
               "image_depth=depth,image_array_size=array_size,buffer=buffer")
#define A_BUFFER_REGION AS_POINTER("struct:cl_buffer_region:origin=origin,size=size")

/* The function and its data. */
#define A_CONTEXT_CALLBACK AS_FUNCTION(context_callback, "context_callback"), NOTHING
#define AN_EVENT_CALLBACK AS_FUNCTION(event_callback, "event_callback"), AS_POINTER("callback_data")

/* What comes back. Room is host memory for `count` elements of `type`, both of them arguments. */
#define ROOM AS_POINTER("room")
#define THE_BYTES_OF_ROOM AS_NUMBER(size_t, "room_bytes")
#define ROOM_FOR_AN_ANSWER THE_BYTES_OF_ROOM, ROOM, AS_POINTER("size_returned")
#define ROOM_FOR_A_LIST A_NUMBER(cl_uint, entries), AS_POINTER("list"), AS_POINTER("count_returned")
#define ITS_EVENT AS_POINTER("event")
#define ITS_CODE AS_POINTER("code")
