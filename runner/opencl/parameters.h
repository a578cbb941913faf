/* The kinds of parameter that a row of the call table can name.
 *
 * Each kind has a text, "kind" or "kind:key", which goes into the recorded step. The key names the
 * argument that the parameter is taken from; one that the caller leaves out is 0 or NULL.
 * harness/words.c makes a real argument of each kind, and the reproducer's writer prints it.
 *
 * A caller may also replace what a row fills in by itself. The key for that is the text of a kind
 * that has no key ("context", "devices", "room"), `key_length` or `key_bytes` for a list's length
 * or the size of data, and the C type for a structure. */
#pragma once

/* What the worker has open. */
#define THE_PLATFORM AS_POINTER("platform")
#define THE_DEVICE AS_POINTER("device")
#define THE_DEVICE_AS_LIST AS_NUMBER(cl_uint, "devices_length"), AS_POINTER("devices")
#define THE_CONTEXT AS_POINTER("context")
#define THE_CONTEXT_PROPERTIES AS_POINTER("context_properties")
#define THE_QUEUE AS_POINTER("queue")

/* What the caller gives. */
#define A_NUMBER(type, key) AS_NUMBER(type, "number:" #key)
#define A_TEXT(key) AS_POINTER("text:" #key)
#define AN_OBJECT(key) AS_POINTER("object:" #key)
#define A_LIST_OF_OBJECTS(key) THE_LENGTH_OF(key), AS_POINTER("objects:" #key)
#define A_LIST_OF_SIZES(key) AS_POINTER("sizes:" #key)
#define A_SOURCE(key) THE_LENGTH_OF(key), AS_POINTER("source:" #key)
/* Data, a list of handles, or memory that an earlier step made, `key_offset` bytes in. A_POINTER is
 * for a parameter of any type but `void *`. */
#define HOST_DATA(key) AS_POINTER("data:" #key)
#define A_POINTER(key) AS_POINTER("pointer:" #key)
#define THE_LENGTH_OF(key) AS_NUMBER(cl_uint, "length:" #key)
#define THE_BYTES_OF(key) AS_NUMBER(size_t, "bytes:" #key)
#define A_WAIT_LIST A_LIST_OF_OBJECTS(after)
#define A_HOST_RECTANGLE \
    A_LIST_OF_SIZES(origin), A_LIST_OF_SIZES(host_origin), A_LIST_OF_SIZES(region), \
        A_NUMBER(size_t, row_pitch), A_NUMBER(size_t, slice_pitch), \
        A_NUMBER(size_t, host_row_pitch), A_NUMBER(size_t, host_slice_pitch), HOST_DATA(data)
#define NO_PARAMETERS AS_NOTHING("nothing")
/* One of the arguments `object`, `value` and `local_bytes`. */
#define A_KERNEL_ARGUMENT AS_NUMBER(size_t, "argument_size"), AS_POINTER("argument_value")

/* Structures: "struct:type:member=key,member=key". */
#define AN_IMAGE_FORMAT \
    AS_POINTER("struct:cl_image_format:image_channel_order=channel_order," \
               "image_channel_data_type=channel_type")
#define AN_IMAGE_SHAPE \
    AS_POINTER("struct:cl_image_desc:image_type=image_type,image_width=width,image_height=height," \
               "image_depth=depth,image_array_size=array_size,image_row_pitch=row_pitch," \
               "image_slice_pitch=slice_pitch,num_mip_levels=mip_levels,num_samples=samples," \
               "buffer=buffer")
#define A_BUFFER_REGION AS_POINTER("struct:cl_buffer_region:origin=origin,size=size")

/* A function of routines.h, and the data that the driver is to pass it. */
#define A_FUNCTION(type, key) AS_FUNCTION(type, "function:" #key)
#define A_CALLBACK(type) A_FUNCTION(type, callback), HOST_DATA(user_data)
/* The same, where the harness has a function of its own unless the caller names one. */
#define A_CONTEXT_CALLBACK AS_FUNCTION(ContextCallback, "context_callback"), HOST_DATA(user_data)
#define AN_EVENT_CALLBACK AS_FUNCTION(EventCallback, "event_callback"), AS_POINTER("callback_data")

/* What comes back. Room is host memory for `count` elements of `type`, both of them arguments. */
#define ROOM AS_POINTER("room")
#define THE_BYTES_OF_ROOM AS_NUMBER(size_t, "room_bytes")
#define ROOM_FOR_AN_ANSWER THE_BYTES_OF_ROOM, ROOM, AS_POINTER("size_returned")
#define A_QUERY A_NUMBER(cl_uint, query_value), ROOM_FOR_AN_ANSWER
#define ROOM_FOR_A_LIST A_NUMBER(cl_uint, entries), AS_POINTER("list"), AS_POINTER("count_returned")
#define ITS_EVENT AS_POINTER("event")
#define ITS_CODE AS_POINTER("code")
