/* Rows that the tables for buffers, images and shared virtual memory have in common. */
#pragma once

#include "memory_objects.h"

static inline Object *failed_user_event(Test *t)
{
    require(t, is_thorough(t), "Some drivers hang here, so only a thorough run tries it.");
    Event *event = user_event(t);
    judge_by(t, RULE_EV_FAILED, MAY_BE_REFUSED); /* the failure may cost the context */
    end_user_event(t, event, CL_OUT_OF_RESOURCES);
    return event;
}

/* clang-format off */
#define FAILED_EVENT_ROW \
    {"The call blocks, and an event in the wait list has failed", \
     {OBJECT("after", failed_user_event)}, {CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST}, \
     .since = 110}

/* For a call that makes a buffer or an image, and is valid without host memory. Where a flag needs
 * host memory, the table of flags calls it invalid without. */
#define MEMORY_FLAG_ROWS \
    {"A flag is unknown", {NUMBER("flags", CL_MEM_READ_ONLY | UNKNOWN_FLAG)}, {CL_INVALID_VALUE}}, \
    {"The flags say read-write and read-only", \
     {NUMBER("flags", CL_MEM_READ_WRITE | CL_MEM_READ_ONLY)}, {CL_INVALID_VALUE}}, \
    {"The flags say read-write and write-only", \
     {NUMBER("flags", CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY)}, {CL_INVALID_VALUE}}, \
    {"The flags say read-only and write-only", \
     {NUMBER("flags", CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)}, {CL_INVALID_VALUE}}, \
    {"The flags say to use and to allocate host memory", \
     {NUMBER("flags", CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR), \
      OBJECT("data", host_bytes)}, {CL_INVALID_VALUE}}, \
    {"The flags say to use and to copy host memory", \
     {NUMBER("flags", CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR), \
      OBJECT("data", host_bytes)}, {CL_INVALID_VALUE}}, \
    {"The flags say that the host only reads and only writes", \
     {NUMBER("flags", CL_MEM_READ_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY)}, \
     {CL_INVALID_VALUE}, .since = 120}, \
    {"The flags say that the host only reads and has no access", \
     {NUMBER("flags", CL_MEM_READ_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS)}, \
     {CL_INVALID_VALUE}, .since = 120}, \
    {"The flags say that the host only writes and has no access", \
     {NUMBER("flags", CL_MEM_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)}, \
     {CL_INVALID_VALUE}, .since = 120}, \
    {"The host memory to use is NULL", {NUMBER("flags", CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR)}, \
     {CL_INVALID_HOST_PTR, CL_INVALID_VALUE}}, \
    {"The host memory to copy is NULL", {NUMBER("flags", CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR)}, \
     {CL_INVALID_HOST_PTR, CL_INVALID_VALUE}}, \
    {"There is host memory, and no flag for it", {OBJECT("data", host_bytes)}, \
     {CL_INVALID_HOST_PTR}}, \
    {"There is host memory, and only the flag to allocate some", \
     {NUMBER("flags", CL_MEM_READ_ONLY | CL_MEM_ALLOC_HOST_PTR), OBJECT("data", host_bytes)}, \
     {CL_INVALID_HOST_PTR}}

/* `valid` gives a call that makes a sub-buffer or an image of the buffer under `key`. The
 * last arguments are the codes for a flag that needs host memory, where there is none. */
#define INHERITED_FLAG_ROWS(valid, key, ...) \
    {"The buffer is write-only, and the flags say read-write", \
     {OBJECT(key, write_only_buffer), NUMBER("flags", CL_MEM_READ_WRITE)}, {CL_INVALID_VALUE}, \
     .instead = valid}, \
    {"The buffer is write-only, and the flags say read-only", \
     {OBJECT(key, write_only_buffer), NUMBER("flags", CL_MEM_READ_ONLY)}, {CL_INVALID_VALUE}, \
     .instead = valid}, \
    {"The buffer is read-only, and the flags say read-write", \
     {OBJECT(key, read_only_buffer), NUMBER("flags", CL_MEM_READ_WRITE)}, {CL_INVALID_VALUE}, \
     .instead = valid}, \
    {"The buffer is read-only, and the flags say write-only", \
     {OBJECT(key, read_only_buffer), NUMBER("flags", CL_MEM_WRITE_ONLY)}, {CL_INVALID_VALUE}, \
     .instead = valid}, \
    {"The host only writes the buffer, and the flags say that it only reads", \
     {OBJECT(key, host_write_only_buffer), NUMBER("flags", CL_MEM_HOST_READ_ONLY)}, \
     {CL_INVALID_VALUE}, .since = 120, .instead = valid}, \
    {"The host only reads the buffer, and the flags say that it only writes", \
     {OBJECT(key, host_read_only_buffer), NUMBER("flags", CL_MEM_HOST_WRITE_ONLY)}, \
     {CL_INVALID_VALUE}, .since = 120, .instead = valid}, \
    {"The host has no access to the buffer, and the flags say that it reads", \
     {OBJECT(key, host_no_access_buffer), NUMBER("flags", CL_MEM_HOST_READ_ONLY)}, \
     {CL_INVALID_VALUE}, .since = 120, .instead = valid}, \
    {"The host has no access to the buffer, and the flags say that it writes", \
     {OBJECT(key, host_no_access_buffer), NUMBER("flags", CL_MEM_HOST_WRITE_ONLY)}, \
     {CL_INVALID_VALUE}, .since = 120, .instead = valid}, \
    {"There is a buffer, and the flags say to use host memory", \
     {NUMBER("flags", CL_MEM_USE_HOST_PTR)}, {__VA_ARGS__}, \
     .instead = valid}, \
    {"There is a buffer, and the flags say to copy host memory", \
     {NUMBER("flags", CL_MEM_COPY_HOST_PTR)}, {__VA_ARGS__}, \
     .instead = valid}, \
    {"There is a buffer, and the flags say to allocate host memory", \
     {NUMBER("flags", CL_MEM_ALLOC_HOST_PTR)}, {CL_INVALID_VALUE}, .instead = valid}

#define MAP_FLAG_ROWS \
    {"A flag is unknown", {NUMBER("map_flags", CL_MAP_READ | UNKNOWN_FLAG)}, {CL_INVALID_VALUE}}, \
    {"The flags say to read and to invalidate", \
     {NUMBER("map_flags", CL_MAP_READ | CL_MAP_WRITE_INVALIDATE_REGION)}, {CL_INVALID_VALUE}, \
     .since = 120}, \
    {"The flags say to write and to invalidate", \
     {NUMBER("map_flags", CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION)}, {CL_INVALID_VALUE}, \
     .since = 120}

/* `kind` is buffer or image. */
#define HOST_READ_ROWS(kind) \
    {"The host may only write", {OBJECT("object", host_write_only_##kind)}, \
     {CL_INVALID_OPERATION}, .since = 120}, \
    {"The host has no access", {OBJECT("object", host_no_access_##kind)}, {CL_INVALID_OPERATION}, \
     .since = 120}
#define HOST_WRITE_ROWS(kind) \
    {"The host may only read", {OBJECT("object", host_read_only_##kind)}, {CL_INVALID_OPERATION}, \
     .since = 120}, \
    {"The host has no access", {OBJECT("object", host_no_access_##kind)}, {CL_INVALID_OPERATION}, \
     .since = 120}
#define HOST_MAP_ROW(condition, object, flags) \
    {condition, {OBJECT("object", object), {"map_flags", SPOIL_NUMBER, #flags, {flags}}}, \
     {CL_INVALID_OPERATION}, .since = 120}
#define HOST_MAP_ROWS(kind) \
    HOST_MAP_ROW("The map reads, and the host may only write", host_write_only_##kind, CL_MAP_READ), \
    HOST_MAP_ROW("The map reads, and the host has no access", host_no_access_##kind, CL_MAP_READ), \
    HOST_MAP_ROW("The map writes, and the host may only read", host_read_only_##kind, CL_MAP_WRITE), \
    HOST_MAP_ROW("The map writes, and the host has no access", host_no_access_##kind, CL_MAP_WRITE), \
    HOST_MAP_ROW("The map invalidates, and the host may only read", host_read_only_##kind, \
                 CL_MAP_WRITE_INVALIDATE_REGION), \
    HOST_MAP_ROW("The map invalidates, and the host has no access", host_no_access_##kind, \
                 CL_MAP_WRITE_INVALIDATE_REGION), \
    {"The region is already mapped for writing", {NUMBER("map_flags", CL_MAP_WRITE)}, \
     {CL_INVALID_OPERATION}, .since = 200, .prepare = map_once_before}

/* For a fill of 16 bytes with a pattern of 4. */
#define PATTERN_ROWS \
    {"The pattern is NULL", {NONE("pattern")}, {CL_INVALID_VALUE}}, \
    {"The pattern's size is 0", {NUMBER("pattern_bytes", 0)}, {CL_INVALID_VALUE}}, \
    {"The pattern's size is 3", {NUMBER("pattern_bytes", 3), NUMBER("size", 12)}, \
     {CL_INVALID_VALUE}}, \
    {"The pattern's size is 12", {NUMBER("pattern_bytes", 12), NUMBER("size", 24)}, \
     {CL_INVALID_VALUE}}, \
    {"The size is no multiple of the pattern's", {NUMBER("size", 18)}, {CL_INVALID_VALUE}}, \
    {"The size is less than the pattern's", {NUMBER("size", 2)}, {CL_INVALID_VALUE}}

#define NO_STORE \
    {"Memory for the data store cannot be allocated", "A program cannot make that fail at will."}
#define NO_PROPERTIES \
    {"A property has an invalid value, or is given twice", "Only extensions define properties."}
#define NO_MAPPING {"The region cannot be mapped", "A program cannot make that fail at will."}
#define MISALIGNED_SUB_BUFFER \
    {"A sub-buffer is not aligned for the queue's device", \
     "Such a sub-buffer can be made only in a context whose devices differ in their alignment."}
/* clang-format on */
