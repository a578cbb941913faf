"""Queries: one answer is garbled, or a short buffer gets the wrong code."""


def _garbled(function, query):
    return f"garbles={function} query={query}"


FAULTS = {
    **{
        f"info/clGet{subject}Info": f"miscodes=clGet{subject}Info"
        for subject in (
            *("Platform", "Device", "Context", "CommandQueue", "MemObject", "Image", "Pipe"),
            *("Sampler", "Program", "ProgramBuild", "Kernel", "KernelArg", "KernelWorkGroup"),
            *("Event", "EventProfiling"),
        )
    },
    "info/argument-limits": "spoils-reads",
    "info/arguments": "garbles=clGetKernelArgInfo",
    "info/arguments-of-opencl-2": "garbles=clGetKernelArgInfo",
    "info/buffers": _garbled("clGetMemObjectInfo", 0x1102),  # CL_MEM_SIZE
    "info/command-events": _garbled("clGetEventInfo", 0x11D1),  # CL_EVENT_COMMAND_TYPE
    "info/contexts": _garbled("clGetContextInfo", 0x1082),  # CL_CONTEXT_PROPERTIES
    "info/event-states": "miscodes=clGetEventProfilingInfo",
    "info/features": _garbled("clGetDeviceInfo", 0x1071),  # CL_DEVICE_PIPE_SUPPORT
    "info/image-formats": _garbled("clGetImageInfo", 0x1111),  # CL_IMAGE_ELEMENT_SIZE
    "info/images": _garbled("clGetImageInfo", 0x1112),  # CL_IMAGE_ROW_PITCH
    "info/images-in-kernels": "spoils-reads",
    "info/language-versions": "drops=clEnqueueNDRangeKernel",
    "info/macros": _garbled("clGetDeviceInfo", 0x100D),  # CL_DEVICE_ADDRESS_BITS
    "info/pipe-as-memory": _garbled("clGetMemObjectInfo", 0x1100),  # CL_MEM_TYPE
    "info/program-states": _garbled("clGetProgramBuildInfo", 0x1181),  # CL_PROGRAM_BUILD_STATUS
    "info/queues": _garbled("clGetCommandQueueInfo", 0x1093),  # CL_QUEUE_PROPERTIES
    "info/required-extensions": _garbled("clGetDeviceInfo", 0x1030),  # CL_DEVICE_EXTENSIONS
    "info/samplers": _garbled("clGetSamplerInfo", 0x1153),  # CL_SAMPLER_ADDRESSING_MODE
    "info/sub-buffers": _garbled("clGetMemObjectInfo", 0x1108),  # CL_MEM_OFFSET
}
