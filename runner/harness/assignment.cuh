// All that the driver of a `function` assignment needs. Each test runs the driver once, with the
// test's arguments. docs/authoring.md has an example.
#pragma once

#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <type_traits>

#include "harness/driver.h"
#include "harness/inputs.h"

namespace course::assignment {

/// Ends the driver if one of its own CUDA calls failed.
inline void require(cudaError_t error) {
  if (error == cudaSuccess) return;
  std::fprintf(stderr, "the driver's CUDA call failed: %s\n", cudaGetErrorString(error));
  std::exit(EXIT_FAILURE);
}

enum class Memory { pinned, pageable, device, managed };

/// Numbers that reports call by `name`. Every byte starts as 0xFF, so an element that the student
/// never writes is seen. It converts to a pointer.
template <class Number>
class Array {
  static_assert(std::is_arithmetic_v<Number> && sizeof(Number) <= 8,
                "Use an integer type, float or double.");

 public:
  Array(const char* name, std::size_t count, Memory memory = Memory::pinned)
      : name_(name), count_(count), memory_(memory) {
    require(cudaFree(nullptr));  // A GPU that cannot start must not count against the student.
    const std::size_t room = count == 0 ? 1 : bytes();
    if (memory == Memory::pageable) data_ = static_cast<Number*>(std::malloc(room));
    if (memory == Memory::pinned) require(cudaMallocHost(&data_, room));
    if (memory == Memory::device) require(cudaMalloc(&data_, room));
    if (memory == Memory::managed) require(cudaMallocManaged(&data_, room));
    driver::name_buffer(data_, name);
    upload(std::vector<unsigned char>(bytes(), poison_byte).data());
  }
  Array(const Array&) = delete;
  Array& operator=(const Array&) = delete;
  ~Array() {
    if (memory_ == Memory::pageable) std::free(data_);
    if (memory_ == Memory::pinned) cudaFreeHost(data_);
    if (memory_ == Memory::device || memory_ == Memory::managed) cudaFree(data_);
  }

  operator Number*() const { return data_; }

  /// Sets each element to `value_at(index)`.
  template <class Function>
  void fill(const Function& value_at) {
    std::vector<Number> values(count_);
    for (std::size_t i = 0; i < count_; ++i) values[i] = static_cast<Number>(value_at(i));
    upload(values.data());
  }

  /// Sets the elements to whole numbers from `least` to `most`, the same on every machine. Sums of
  /// small whole numbers are exact in any order.
  void randomize(long long least, long long most) {
    std::uint64_t seed = driver::seed() + count_;
    for (const char letter : name_) seed = mixed(seed, letter);
    fill([&](std::size_t i) {
      return least + static_cast<long long>(mixed(seed, i) % (most - least + 1));
    });
  }

  /// For run_test: the caller reads a result as soon as the student's function is back.
  void read_on_host() const {
    if (memory_ != Memory::device) driver::host_reads(data_, bytes());
  }

  /// For run_test: saves the result under a name such as "out.f32".
  void save() const {
    std::vector<Number> values(memory_ == Memory::device ? count_ : 0);
    if (!values.empty()) require(cudaMemcpy(values.data(), data_, bytes(), cudaMemcpyDeviceToHost));
    const char* type = std::is_floating_point_v<Number> ? ".f"
                       : std::is_signed_v<Number>       ? ".i"
                                                        : ".u";
    driver::save((name_ + type + std::to_string(8 * sizeof(Number))).c_str(),
                 values.empty() ? data_ : values.data(), bytes());
  }

 private:
  std::size_t bytes() const { return count_ * sizeof(Number); }

  void upload(const void* values) {
    if (count_ == 0) return;
    if (memory_ != Memory::device) {
      std::memcpy(data_, values, bytes());
      return;
    }
    require(cudaMemcpy(data_, values, bytes(), cudaMemcpyHostToDevice));
    require(cudaDeviceSynchronize());
  }

  std::string name_;
  std::size_t count_;
  Memory memory_;
  Number* data_ = nullptr;
};

/// Records and times `call`, which calls the student's code, and saves the arrays that hold its
/// results. Call it once, at the end of main. With no arrays, what `call` prints is the result.
template <class Call, class... Numbers>
void run_test(const Call& call, const Array<Numbers>&... results) {
  require(cudaFree(nullptr));
  driver::Conditions conditions;
  conditions.dirty_memory = true;
  driver::begin_run("test", conditions);
  call();
  (results.read_on_host(), ...);
  driver::end_run();
  require(cudaDeviceSynchronize());
  (results.save(), ...);
  driver::finish();
}

}  // namespace course::assignment

using course::assignment::Array;
using course::assignment::Memory;
using course::assignment::run_test;
