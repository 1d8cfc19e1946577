#include <chrono>
#include <algorithm>
#include <vector>
#include <cstring>
#include <thread>
#include "course.cuh"
void cpu_work();
void process(const float* in, float* out, float* device, size_t n, int rounds) {
size_t bytes=n*4; unsigned blocks=(n+255)/256;
cudaStream_t s; cudaStreamCreate(&s);
cudaMemcpyAsync(device,in,bytes,cudaMemcpyHostToDevice,s);
 transform<<<blocks,256,0,s>>>(device,device,n,rounds);
 cudaMemcpyAsync(out,device,bytes,cudaMemcpyDeviceToHost,s);
 cpu_work();
 cudaStreamQuery(s); cudaStreamQuery(s);cudaStreamDestroy(s);
}
