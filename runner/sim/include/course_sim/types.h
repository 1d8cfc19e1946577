#pragma once

#include <stddef.h>

#include "errors.h"
#include "vectors.h"

#define CUDART_VERSION 13000
#define CUDART_CB
#define CUDARTAPI

using cudaStream_t = struct CUstream_st*;
using cudaEvent_t = struct CUevent_st*;
using cudaHostFn_t = void (*)(void* data);
using cudaStreamCallback_t = void (*)(cudaStream_t stream, cudaError_t status, void* data);

#define cudaStreamLegacy ((cudaStream_t)0x1)
#define cudaStreamPerThread ((cudaStream_t)0x2)

// Macros, as in the real headers: programs pass cudaStreamDefault as a null stream.
#define cudaStreamDefault 0x00
#define cudaStreamNonBlocking 0x01
#define cudaEventDefault 0x00
#define cudaEventBlockingSync 0x01
#define cudaEventDisableTiming 0x02
#define cudaEventInterprocess 0x04
#define cudaEventRecordDefault 0x00
#define cudaEventWaitDefault 0x00
#define cudaHostAllocDefault 0x00
#define cudaHostAllocPortable 0x01
#define cudaHostAllocMapped 0x02
#define cudaHostAllocWriteCombined 0x04
#define cudaHostRegisterDefault 0x00
#define cudaHostRegisterPortable 0x01
#define cudaHostRegisterMapped 0x02
#define cudaHostRegisterIoMemory 0x04
#define cudaHostRegisterReadOnly 0x08
#define cudaMemAttachGlobal 0x01
#define cudaMemAttachHost 0x02
#define cudaMemAttachSingle 0x04
#define cudaDeviceScheduleAuto 0x00
#define cudaDeviceScheduleSpin 0x01
#define cudaDeviceScheduleYield 0x02
#define cudaDeviceScheduleBlockingSync 0x04
#define cudaDeviceBlockingSync 0x04
#define cudaDeviceMapHost 0x08
#define cudaDeviceLmemResizeToMax 0x10
#define cudaInitDeviceFlagsAreValid 0x01
#define cudaCpuDeviceId (-1)

enum cudaMemcpyKind : int {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault,
};

enum cudaMemoryType {
  cudaMemoryTypeUnregistered,
  cudaMemoryTypeHost,
  cudaMemoryTypeDevice,
  cudaMemoryTypeManaged,
};

struct cudaPointerAttributes {
  cudaMemoryType type;
  int device;
  void* devicePointer;
  void* hostPointer;
};

enum cudaMemLocationType { cudaMemLocationTypeDevice = 1, cudaMemLocationTypeHost };

struct cudaMemLocation {
  cudaMemLocationType type;
  int id;
};

enum cudaMemoryAdvise {
  cudaMemAdviseSetReadMostly = 1,
  cudaMemAdviseUnsetReadMostly,
  cudaMemAdviseSetPreferredLocation,
  cudaMemAdviseUnsetPreferredLocation,
  cudaMemAdviseSetAccessedBy,
  cudaMemAdviseUnsetAccessedBy,
};

enum cudaFuncAttribute {
  cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
  cudaFuncAttributePreferredSharedMemoryCarveout,
};

enum cudaFuncCache {
  cudaFuncCachePreferNone,
  cudaFuncCachePreferShared,
  cudaFuncCachePreferL1,
  cudaFuncCachePreferEqual,
};

enum cudaLimit { cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize };

enum cudaComputeMode {
  cudaComputeModeDefault,
  cudaComputeModeExclusive,
  cudaComputeModeProhibited,
  cudaComputeModeExclusiveProcess,
};

// X(type, field of cudaDeviceProp, name after cudaDevAttr, number of that attribute)
#define COURSE_SIM_PROPERTIES(X)                                                   \
  X(int, maxThreadsPerBlock, MaxThreadsPerBlock, 1)                                \
  X(int, maxBlockDimX, MaxBlockDimX, 2)                                            \
  X(int, maxBlockDimY, MaxBlockDimY, 3)                                            \
  X(int, maxBlockDimZ, MaxBlockDimZ, 4)                                            \
  X(int, maxGridDimX, MaxGridDimX, 5)                                              \
  X(int, maxGridDimY, MaxGridDimY, 6)                                              \
  X(int, maxGridDimZ, MaxGridDimZ, 7)                                              \
  X(size_t, sharedMemPerBlock, MaxSharedMemoryPerBlock, 8)                         \
  X(size_t, totalConstMem, TotalConstantMemory, 9)                                 \
  X(int, warpSize, WarpSize, 10)                                                   \
  X(size_t, memPitch, MaxPitch, 11)                                                \
  X(int, regsPerBlock, MaxRegistersPerBlock, 12)                                   \
  X(int, clockRate, ClockRate, 13)                                                 \
  X(size_t, textureAlignment, TextureAlignment, 14)                                \
  X(int, deviceOverlap, GpuOverlap, 15)                                            \
  X(int, multiProcessorCount, MultiProcessorCount, 16)                             \
  X(int, kernelExecTimeoutEnabled, KernelExecTimeout, 17)                          \
  X(int, integrated, Integrated, 18)                                               \
  X(int, canMapHostMemory, CanMapHostMemory, 19)                                   \
  X(int, computeMode, ComputeMode, 20)                                             \
  X(int, concurrentKernels, ConcurrentKernels, 31)                                 \
  X(int, ECCEnabled, EccEnabled, 32)                                               \
  X(int, pciBusID, PciBusId, 33)                                                   \
  X(int, pciDeviceID, PciDeviceId, 34)                                             \
  X(int, tccDriver, TccDriver, 35)                                                 \
  X(int, memoryClockRate, MemoryClockRate, 36)                                     \
  X(int, memoryBusWidth, GlobalMemoryBusWidth, 37)                                 \
  X(int, l2CacheSize, L2CacheSize, 38)                                             \
  X(int, maxThreadsPerMultiProcessor, MaxThreadsPerMultiProcessor, 39)             \
  X(int, asyncEngineCount, AsyncEngineCount, 40)                                   \
  X(int, unifiedAddressing, UnifiedAddressing, 41)                                 \
  X(int, pciDomainID, PciDomainId, 50)                                             \
  X(int, major, ComputeCapabilityMajor, 75)                                        \
  X(int, minor, ComputeCapabilityMinor, 76)                                        \
  X(int, streamPrioritiesSupported, StreamPrioritiesSupported, 78)                 \
  X(size_t, sharedMemPerMultiprocessor, MaxSharedMemoryPerMultiprocessor, 81)      \
  X(int, regsPerMultiprocessor, MaxRegistersPerMultiprocessor, 82)                 \
  X(int, managedMemory, ManagedMemory, 83)                                         \
  X(int, isMultiGpuBoard, IsMultiGpuBoard, 84)                                     \
  X(int, pageableMemoryAccess, PageableMemoryAccess, 88)                           \
  X(int, concurrentManagedAccess, ConcurrentManagedAccess, 89)                     \
  X(int, computePreemptionSupported, ComputePreemptionSupported, 90)               \
  X(int, canUseHostPointerForRegisteredMem, CanUseHostPointerForRegisteredMem, 91) \
  X(int, cooperativeLaunch, CooperativeLaunch, 95)                                 \
  X(size_t, sharedMemPerBlockOptin, MaxSharedMemoryPerBlockOptin, 97)              \
  X(int, hostRegisterSupported, HostRegisterSupported, 99)                         \
  X(int, maxBlocksPerMultiProcessor, MaxBlocksPerMultiprocessor, 106)              \
  X(int, memoryPoolsSupported, MemoryPoolsSupported, 115)

#define COURSE_SIM_ATTRIBUTE(type, field, attribute, number) cudaDevAttr##attribute = (number),
enum cudaDeviceAttr : int { COURSE_SIM_PROPERTIES(COURSE_SIM_ATTRIBUTE) };
#undef COURSE_SIM_ATTRIBUTE

/// Has the fields of CUDA 12 too, which most tutorials were written for.
struct cudaDeviceProp {
  char name[256];
  size_t totalGlobalMem;
  int maxThreadsDim[3];
  int maxGridSize[3];
#define COURSE_SIM_FIELD(type, field, attribute, number) type field;
  COURSE_SIM_PROPERTIES(COURSE_SIM_FIELD)
#undef COURSE_SIM_FIELD
};
