"""Programs and other objects."""

FAULTS = {
    "object/arguments-at-enqueue": "drops=clEnqueueNDRangeKernel",
    "object/binary-damaged": "miscodes=clCreateProgramWithBinary",
    "object/binary-reloaded": "garbles=clGetKernelInfo query=4497",  # CL_KERNEL_NUM_ARGS
    "object/build-after-unloading": "refuses=clUnloadPlatformCompiler",
    "object/build-callbacks": "drops=clCompileProgram",
    "object/cloned-kernels": "refuses=clCloneKernel",
    "object/context-from-type": "garbles=clGetContextInfo query=4227",  # CL_CONTEXT_NUM_DEVICES
    "object/context-of-sub-devices": "spoils-reads",
    "object/destructor-callbacks": "drops=clSetMemObjectDestructorCallback",
    "object/embedded-headers": "refuses=clCompileProgram",
    "object/event-callbacks": "drops=clSetEventCallback",
    "object/extension-function-addresses": "drops=clGetExtensionFunctionAddressForPlatform",
    "object/host-and-device-timers": "drops=clGetDeviceAndHostTimer",
    "object/host-threads": "drops=clEnqueueNDRangeKernel",
    "object/kernels-in-program": "drops=clCreateKernelsInProgram",
    "object/link-objects-and-libraries": "refuses=clLinkProgram",
    "object/markers-and-barriers": "drops=clEnqueueBarrier",
    "object/rebuild": "refuses=clBuildProgram",
    "object/released-while-in-use": "drops=clEnqueueCopyBuffer",
    "object/retain-and-release": "refuses=clRetainKernel",
    "object/several-user-events": "drops=clEnqueueWriteBuffer",
    "object/several-user-events-fail": "crashes=clSetUserEventStatus",
    "object/source-in-pieces": "garbles=clGetProgramInfo query=4452",  # CL_PROGRAM_SOURCE
    "object/spirv": "refuses=clCreateProgramWithIL",
    "object/spirv-specialization": "drops=clSetProgramSpecializationConstant",
    "object/spirv-unfit": "crashes=clCreateProgramWithIL",
    "object/standard-build-options": "drops=clEnqueueNDRangeKernel",
    "object/sub-devices": "garbles=clGetDeviceInfo query=4162",  # CL_DEVICE_PARENT_DEVICE
    "object/tasks-and-native-kernels": "drops=clEnqueueNativeKernel",
}
