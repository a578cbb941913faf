/* What each error code tells a programmer, with its usual causes. */
#include "explain/code_meanings.h"

#include "base/memory.h"

const CodeMeaning code_meanings[] = {
    {0, NULL,
     "The call succeeded. A queued command can still fail later: ask its event for its status."},
    {-1, NULL, "The platform has no device of that type: see 'clcanary devices'."},
    {-2, NULL,
     "The device was listed, and cannot be used now. Another process may hold it exclusively."},
    {-3, NULL,
     "The device has no compiler, so it takes only binaries. Some drivers say so when a part of "
     "their installation is missing."},
    {-4, NULL,
     "There was no memory for a buffer or an image. Many drivers allocate at first use, so the "
     "call that fails is often a launch or a transfer."},
    {-5, NULL,
     "The device lacked something. When a read, a wait or clFinish returns it, the usual cause is "
     "an earlier kernel that went out of bounds or ran too long. At a launch, the kernel needs too "
     "much local memory or too many registers for its group."},
    {-6, NULL,
     "The driver could not allocate memory on the host. Look for objects, events above all, that "
     "are never released."},
    {-7, NULL,
     "The queue was made without CL_QUEUE_PROFILING_ENABLE, the command has not completed, or the "
     "event is a user event."},
    {-8, NULL,
     "The source and the destination of a copy overlap in one object, or in sub-buffers of one "
     "buffer."},
    {-9, NULL, "The two images of a copy differ in format."},
    {-10, NULL,
     "The device lacks that pair of channel order and type for those flags. "
     "clGetSupportedImageFormats lists what it has."},
    {-11, NULL, "The program did not build: read CL_PROGRAM_BUILD_LOG."},
    {-12, NULL, "The region could not be mapped into the host's address space."},
    {-13, NULL,
     "A sub-buffer's origin is no multiple of CL_DEVICE_MEM_BASE_ADDR_ALIGN, which counts bits."},
    {-14, NULL,
     "A command that this one waited for has failed. Ask each event for its status to find the "
     "first."},
    {-15, NULL, "clCompileProgram failed: read CL_PROGRAM_BUILD_LOG."},
    {-16, NULL, "The device has no linker."},
    {-17, NULL,
     "clLinkProgram failed, often for a function that is defined nowhere or twice: read "
     "CL_PROGRAM_BUILD_LOG."},
    {-18, NULL, "The device supports that kind of partition, and could not be divided so."},
    {-19, NULL, "The program was built without -cl-kernel-arg-info, or not from source."},
    {-30, NULL,
     "Some argument is out of range, and almost every call can say so. The usual ones: an offset "
     "and size beyond the buffer, a size in elements where bytes are wanted, a NULL pointer, flags "
     "that exclude each other, and too little room for the answer to a query."},
    {-31, NULL, "The device type is none of the CL_DEVICE_TYPE_ constants."},
    {-32, NULL,
     "The platform is not one from clGetPlatformIDs. Many loaders refuse NULL, so name the "
     "platform in the context's properties."},
    {-33, NULL, "The device is no valid one, or is not of this context or program."},
    {-34, NULL,
     "The context is no valid one, or two objects of the call belong to different contexts."},
    {-35, NULL,
     "The device does not support those properties of a queue, such as out-of-order execution."},
    {-36, NULL,
     "The queue is no valid one. Where it worked before, an earlier kernel was aborted, by a stray "
     "access or a watchdog, and took the queue with it."},
    {-37, NULL,
     "The host pointer and the flags disagree: a pointer needs CL_MEM_USE_HOST_PTR or "
     "CL_MEM_COPY_HOST_PTR, and those need a pointer."},
    {-38, NULL,
     "The buffer or image is no valid one. It was never made, has been released, or is of the "
     "other kind. clSetKernelArg wants the address of the cl_mem, and not the cl_mem."},
    {-39, NULL, "The image format is NULL, or its channel order and type do not go together."},
    {-40, NULL, "A side of the image is 0 or above the device's limit, or a pitch does not fit."},
    {-41, NULL, "The sampler is no valid one. clSetKernelArg wants the address of the cl_sampler."},
    {-42, NULL,
     "The binary is not for this device and driver. Build from source again after each update."},
    {-43, NULL,
     "The driver does not take the build options. Look for another vendor's option, a -cl-std that "
     "the device lacks, or a path with a space. Apple's driver also refuses two spaces in a row."},
    {-44, NULL, "The program is no valid one. It was never made, or has been released."},
    {-45, NULL,
     "The program has not been built for this device, or its build failed. Check what "
     "clBuildProgram returned, and read CL_PROGRAM_BUILD_LOG."},
    {-46, NULL,
     "The program has no kernel of that name. Check the spelling, the word 'kernel', and any #if "
     "around it."},
    {-47, NULL,
     "The kernel's parameters differ between the devices that the program was built for."},
    {-48, NULL,
     "The kernel is no valid one, usually because clCreateKernel failed and nobody looked. Apple's "
     "clCreateKernel returns it for a kernel with too much local memory."},
    {-49, NULL, "The kernel has no argument of that number. They count from 0."},
    {-50, NULL,
     "The value does not suit the parameter. A local one takes NULL, and a plain value must not."},
    {-51, NULL,
     "The size is not that of the parameter. A buffer takes sizeof(cl_mem), a 3-vector the size of "
     "a 4-vector, and local memory more than 0."},
    {-52, NULL,
     "An argument of the kernel has not been set. An earlier clSetKernelArg has probably failed, "
     "or was left out."},
    {-53, NULL, "The number of dimensions is 0, or more than the device has."},
    {-54, NULL,
     "The local size does not suit the global size, the kernel or the device. 'clcanary explain "
     "--global SIZES --local SIZES' says which."},
    {-55, NULL, "One side of the local size is above the device's limit for that dimension."},
    {-56, NULL,
     "The global offset plus the global size does not fit the device's size_t. OpenCL 1.0 allows "
     "no offset."},
    {-57, NULL,
     "The list of events and its length disagree, or it holds something that is no event. No "
     "events are 0 and NULL."},
    {-58, NULL, "The event is no valid one. It has been released, or its command was refused."},
    {-59, NULL,
     "The call is not allowed in this state, or the device lacks the feature. The usual ones: "
     "images, SVM or SPIR-V on a device without them, a build while the program has kernels, and a "
     "transfer that the CL_MEM_HOST_ flags forbid."},
    {-60, NULL, "The OpenGL object is no valid one, or has no storage yet."},
    {-61, NULL,
     "The size is 0, or above CL_DEVICE_MAX_MEM_ALLOC_SIZE, which is often a quarter of the "
     "device's memory."},
    {-62, NULL, "The texture has no such mip level, or the driver shares only level 0."},
    {-63, NULL,
     "The global size does not fit the device's size_t. Before OpenCL 2.1, NULL and a side of 0 "
     "give it too."},
    {-64, NULL, "A property is unknown, given twice or has a bad value. The list must end with 0."},
    {-65, NULL,
     "The cl_image_desc is NULL or has values that do not suit its type. Set all of it to 0 "
     "first."},
    {-66, NULL, "clCompileProgram does not take the options."},
    {-67, NULL, "clLinkProgram does not take the options."},
    {-68, NULL, "The counts ask for more sub-devices or compute units than the device has."},
    {-69, NULL, "A pipe's packet size or count is 0, or the size is above the device's limit."},
    {-70, NULL, "The argument is no queue on the device, where the kernel wants one."},
    {-71, NULL, "The module has no specialization constant of that number."},
    {-72, NULL, "The size of an argument, or of all of them, is above the device's limit."},
    {-1000, "CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR",
     "The OpenGL context among the properties is no valid one, or is on another GPU."},
    {-1001, NULL, "The loader found no driver: see 'clcanary devices'."},
    {-1002, "CL_INVALID_D3D10_DEVICE_KHR",
     "The Direct3D 10 device cannot share with this OpenCL device."},
    {-1003, "CL_INVALID_D3D10_RESOURCE_KHR",
     "The Direct3D 10 resource cannot be shared, or is shared already."},
    {-1004, "CL_D3D10_RESOURCE_ALREADY_ACQUIRED_KHR",
     "The Direct3D 10 resource was acquired twice."},
    {-1005, "CL_D3D10_RESOURCE_NOT_ACQUIRED_KHR",
     "The Direct3D 10 resource was used before it was acquired."},
    {-1006, "CL_INVALID_D3D11_DEVICE_KHR",
     "The Direct3D 11 device cannot share with this OpenCL device."},
    {-1007, "CL_INVALID_D3D11_RESOURCE_KHR",
     "The Direct3D 11 resource cannot be shared, or is shared already."},
    {-1008, "CL_D3D11_RESOURCE_ALREADY_ACQUIRED_KHR",
     "The Direct3D 11 resource was acquired twice."},
    {-1009, "CL_D3D11_RESOURCE_NOT_ACQUIRED_KHR",
     "The Direct3D 11 resource was used before it was acquired."},
    {-1010, "CL_INVALID_DX9_MEDIA_ADAPTER_KHR",
     "The media adapter cannot share with this OpenCL device."},
    {-1011, "CL_INVALID_DX9_MEDIA_SURFACE_KHR", "The media surface cannot be shared."},
    {-1012, "CL_DX9_MEDIA_SURFACE_ALREADY_ACQUIRED_KHR", "The media surface was acquired twice."},
    {-1013, "CL_DX9_MEDIA_SURFACE_NOT_ACQUIRED_KHR",
     "The media surface was used before it was acquired."},
    {-1092, "CL_EGL_RESOURCE_NOT_ACQUIRED_KHR", "The EGL image was used before it was acquired."},
    {-1093, "CL_INVALID_EGL_OBJECT_KHR", "The EGL image or event is no valid one."},
    {-1121, "CL_CONTEXT_TERMINATED_KHR",
     "The program has ended this context with clTerminateContextKHR."},
    {-1138, NULL, "The command buffer is no valid one."},
    {-1139, NULL,
     "The list of sync points and its length disagree, or one is not of this command buffer."},
    {-1140, NULL, "The queue's properties do not suit the command buffer."},
    {-1142, "CL_INVALID_SEMAPHORE_KHR", "The semaphore is no valid one."},
    {-9999, "NVIDIA's own code",
     "No specification defines it. NVIDIA's driver gives it after a kernel has read or written out "
     "of bounds. Oclgrind finds such an access."},
};

const size_t code_meaning_count = COUNT_OF(code_meanings);
