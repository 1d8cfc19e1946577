// Programs often include this out of habit. The driver API itself is not simulated.
#pragma once

#include "cuda_runtime.h"

#define CUDA_VERSION CUDART_VERSION
