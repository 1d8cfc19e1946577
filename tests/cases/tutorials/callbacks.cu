// Callbacks consume the results, and tell the main thread through a condition variable.
#include <condition_variable>
#include <cstdio>
#include <mutex>

struct Job {
  cudaStream_t stream;
  int *host, *device, sum;
};

std::mutex mutex;
std::condition_variable changed;
int finished = 0;

__global__ void number(int* data, int base) { data[threadIdx.x] = base + threadIdx.x; }

void CUDART_CB consume(cudaStream_t, cudaError_t status, void* data) {
  Job& job = *static_cast<Job*>(data);
  for (int i = 0; i < 128 && status == cudaSuccess; ++i) job.sum += job.host[i];
  std::lock_guard<std::mutex> lock(mutex);
  ++finished;
  changed.notify_one();
}

int main() {
  Job jobs[3] = {};
  for (int i = 0; i < 3; ++i) {
    Job& job = jobs[i];
    cudaStreamCreateWithFlags(&job.stream, cudaStreamNonBlocking);
    cudaMallocHost(&job.host, 512);
    cudaMallocAsync(&job.device, 512, job.stream);
    number<<<1, 128, 0, job.stream>>>(job.device, 100 * i);
    cudaMemcpyAsync(job.host, job.device, 512, cudaMemcpyDeviceToHost, job.stream);
    cudaFreeAsync(job.device, job.stream);
    cudaStreamAddCallback(job.stream, consume, &job, 0);
  }
  {
    std::unique_lock<std::mutex> lock(mutex);
    changed.wait(lock, [] { return finished == 3; });
  }
  for (Job& job : jobs) std::printf("%d %d\n", job.sum, job.host[127]);
  for (Job& job : jobs) cudaFreeHost(job.host);
}
