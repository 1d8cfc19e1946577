// A host thread for each piece, each in its per-thread default stream.
#include <pthread.h>
#include <stdio.h>

const int N = 1 << 12;
int* shared_input;
long total;
pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

__global__ void scale(int* x, int by) { x[blockIdx.x * blockDim.x + threadIdx.x] *= by; }

void* worker(void* argument) {
  const long id = (long)argument;
  int *device, *piece = shared_input + id * N;
  cudaMalloc(&device, N * sizeof(int));
  cudaMemcpyAsync(device, piece, N * sizeof(int), cudaMemcpyDefault, cudaStreamPerThread);
  scale<<<N / 64, 64, 0, cudaStreamPerThread>>>(device, id + 1);
  cudaMemcpyAsync(piece, device, N * sizeof(int), cudaMemcpyDefault, cudaStreamPerThread);
  cudaStreamSynchronize(cudaStreamPerThread);
  pthread_mutex_lock(&lock);
  for (int i = 0; i < N; i++) total += piece[i];
  pthread_mutex_unlock(&lock);
  cudaFree(device);
  return NULL;
}

int main() {
  pthread_t threads[6];
  cudaHostAlloc(&shared_input, 6 * N * sizeof(int), cudaHostAllocPortable);
  for (int i = 0; i < 6 * N; i++) shared_input[i] = i % 7;
  for (long i = 0; i < 6; i++) pthread_create(&threads[i], NULL, worker, (void*)i);
  for (int i = 0; i < 6; i++) pthread_join(threads[i], NULL);
  printf("%ld %d\n", total, shared_input[6 * N - 1]);
  cudaFreeHost(shared_input);
}
