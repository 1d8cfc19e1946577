// What a program can ask about the device.
#pragma once

#include <stddef.h>

// X(name after cudaDevAttr, number of that attribute, its place in cudaDeviceProp)
#define COURSE_SIM_ATTRIBUTES(X)                                                         \
  X(MaxThreadsPerBlock, 1, maxThreadsPerBlock)                                           \
  X(MaxBlockDimX, 2, maxThreadsDim[0])                                                   \
  X(MaxBlockDimY, 3, maxThreadsDim[1])                                                   \
  X(MaxBlockDimZ, 4, maxThreadsDim[2])                                                   \
  X(MaxGridDimX, 5, maxGridSize[0])                                                      \
  X(MaxGridDimY, 6, maxGridSize[1])                                                      \
  X(MaxGridDimZ, 7, maxGridSize[2])                                                      \
  X(MaxSharedMemoryPerBlock, 8, sharedMemPerBlock)                                       \
  X(TotalConstantMemory, 9, totalConstMem)                                               \
  X(WarpSize, 10, warpSize)                                                              \
  X(MaxPitch, 11, memPitch)                                                              \
  X(MaxRegistersPerBlock, 12, regsPerBlock)                                              \
  X(ClockRate, 13, clockRate)                                                            \
  X(TextureAlignment, 14, textureAlignment)                                              \
  X(GpuOverlap, 15, deviceOverlap)                                                       \
  X(MultiProcessorCount, 16, multiProcessorCount)                                        \
  X(KernelExecTimeout, 17, kernelExecTimeoutEnabled)                                     \
  X(Integrated, 18, integrated)                                                          \
  X(CanMapHostMemory, 19, canMapHostMemory)                                              \
  X(ComputeMode, 20, computeMode)                                                        \
  X(SurfaceAlignment, 30, surfaceAlignment)                                              \
  X(ConcurrentKernels, 31, concurrentKernels)                                            \
  X(EccEnabled, 32, ECCEnabled)                                                          \
  X(PciBusId, 33, pciBusID)                                                              \
  X(PciDeviceId, 34, pciDeviceID)                                                        \
  X(TccDriver, 35, tccDriver)                                                            \
  X(MemoryClockRate, 36, memoryClockRate)                                                \
  X(GlobalMemoryBusWidth, 37, memoryBusWidth)                                            \
  X(L2CacheSize, 38, l2CacheSize)                                                        \
  X(MaxThreadsPerMultiProcessor, 39, maxThreadsPerMultiProcessor)                        \
  X(AsyncEngineCount, 40, asyncEngineCount)                                              \
  X(UnifiedAddressing, 41, unifiedAddressing)                                            \
  X(PciDomainId, 50, pciDomainID)                                                        \
  X(TexturePitchAlignment, 51, texturePitchAlignment)                                    \
  X(ComputeCapabilityMajor, 75, major)                                                   \
  X(ComputeCapabilityMinor, 76, minor)                                                   \
  X(StreamPrioritiesSupported, 78, streamPrioritiesSupported)                            \
  X(GlobalL1CacheSupported, 79, globalL1CacheSupported)                                  \
  X(LocalL1CacheSupported, 80, localL1CacheSupported)                                    \
  X(MaxSharedMemoryPerMultiprocessor, 81, sharedMemPerMultiprocessor)                    \
  X(MaxRegistersPerMultiprocessor, 82, regsPerMultiprocessor)                            \
  X(ManagedMemory, 83, managedMemory)                                                    \
  X(IsMultiGpuBoard, 84, isMultiGpuBoard)                                                \
  X(MultiGpuBoardGroupID, 85, multiGpuBoardGroupID)                                      \
  X(HostNativeAtomicSupported, 86, hostNativeAtomicSupported)                            \
  X(SingleToDoublePrecisionPerfRatio, 87, singleToDoublePrecisionPerfRatio)              \
  X(PageableMemoryAccess, 88, pageableMemoryAccess)                                      \
  X(ConcurrentManagedAccess, 89, concurrentManagedAccess)                                \
  X(ComputePreemptionSupported, 90, computePreemptionSupported)                          \
  X(CanUseHostPointerForRegisteredMem, 91, canUseHostPointerForRegisteredMem)            \
  X(CooperativeLaunch, 95, cooperativeLaunch)                                            \
  X(MaxSharedMemoryPerBlockOptin, 97, sharedMemPerBlockOptin)                            \
  X(HostRegisterSupported, 99, hostRegisterSupported)                                    \
  X(PageableMemoryAccessUsesHostPageTables, 100, pageableMemoryAccessUsesHostPageTables) \
  X(DirectManagedMemAccessFromHost, 101, directManagedMemAccessFromHost)                 \
  X(MaxBlocksPerMultiprocessor, 106, maxBlocksPerMultiProcessor)                         \
  X(MaxPersistingL2CacheSize, 108, persistingL2CacheMaxSize)                             \
  X(MaxAccessPolicyWindowSize, 109, accessPolicyMaxWindowSize)                           \
  X(ReservedSharedMemoryPerBlock, 111, reservedSharedMemPerBlock)                        \
  X(HostRegisterReadOnlySupported, 113, hostRegisterReadOnlySupported)                   \
  X(MemoryPoolsSupported, 115, memoryPoolsSupported)                                     \
  X(ClusterLaunch, 120, clusterLaunch)

#define COURSE_SIM_ATTRIBUTE(attribute, number, field) cudaDevAttr##attribute = (number),
enum cudaDeviceAttr : int { COURSE_SIM_ATTRIBUTES(COURSE_SIM_ATTRIBUTE) };
#undef COURSE_SIM_ATTRIBUTE

struct cudaUUID_t {
  char bytes[16];
};

struct cudaDeviceProp {
  unsigned gpuDirectRDMAFlushWritesOptions, gpuPciDeviceID, gpuPciSubsystemID, luidDeviceNodeMask,
      memoryPoolSupportedHandleTypes;
  char luid[8], name[256];
  size_t memPitch, reservedSharedMemPerBlock, sharedMemPerBlock, sharedMemPerBlockOptin,
      sharedMemPerMultiprocessor, surfaceAlignment, textureAlignment, texturePitchAlignment,
      totalConstMem, totalGlobalMem;
  cudaUUID_t uuid;
  int accessPolicyMaxWindowSize, asyncEngineCount, canMapHostMemory,
      canUseHostPointerForRegisteredMem, clusterLaunch, computePreemptionSupported,
      concurrentKernels, concurrentManagedAccess, cooperativeLaunch,
      deferredMappingCudaArraySupported, deviceNumaConfig, deviceNumaId,
      directManagedMemAccessFromHost, ECCEnabled, globalL1CacheSupported, gpuDirectRDMASupported,
      gpuDirectRDMAWritesOrdering, hostNativeAtomicSupported, hostNumaId,
      hostNumaMultinodeIpcSupported, hostRegisterReadOnlySupported, hostRegisterSupported,
      integrated, ipcEventSupported, isMultiGpuBoard, l2CacheSize, localL1CacheSupported, major,
      managedMemory, maxBlocksPerMultiProcessor, maxGridSize[3], maxThreadsDim[3],
      maxThreadsPerBlock, maxThreadsPerMultiProcessor, memoryBusWidth, memoryPoolsSupported, minor,
      mpsEnabled, multiGpuBoardGroupID, multiProcessorCount, pageableMemoryAccess,
      pageableMemoryAccessUsesHostPageTables, pciBusID, pciDeviceID, pciDomainID,
      persistingL2CacheMaxSize, regsPerBlock, regsPerMultiprocessor, sparseCudaArraySupported,
      streamPrioritiesSupported, tccDriver, timelineSemaphoreInteropSupported, unifiedAddressing,
      unifiedFunctionPointers, warpSize;
  int maxTexture1D, maxTexture1DLayered[2], maxTexture1DMipmap, maxTexture2D[2],
      maxTexture2DGather[2], maxTexture2DLayered[3], maxTexture2DLinear[3], maxTexture2DMipmap[2],
      maxTexture3D[3], maxTexture3DAlt[3], maxTextureCubemap, maxTextureCubemapLayered[2];
  int maxSurface1D, maxSurface1DLayered[2], maxSurface2D[2], maxSurface2DLayered[3],
      maxSurface3D[3], maxSurfaceCubemap, maxSurfaceCubemapLayered[2];

  // CUDA 13 removed these. The runner defines the macro for a file that does not compile without.
#ifdef COURSE_SIM_CUDA_12
  int clockRate, computeMode, cooperativeMultiDeviceLaunch, deviceOverlap, kernelExecTimeoutEnabled,
      maxTexture1DLinear, memoryClockRate, singleToDoublePrecisionPerfRatio;
#else
  int reserved[8];
#endif
};
