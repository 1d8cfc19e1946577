// The maths that CUDA adds to <math.h>. Results may differ from a GPU's in the last bits.
#pragma once

#include <math.h>

#include <type_traits>

#define COURSE_SIM_MIN_MAX(A, B, Result)                                          \
  inline Result min(A a, B b) { return (Result)b < (Result)a || a != a ? b : a; } \
  inline Result max(A a, B b) { return (Result)b > (Result)a || a != a ? b : a; }
#define COURSE_SIM_MIN_MAX_PAIR(Narrow, Wide) \
  COURSE_SIM_MIN_MAX(Narrow, Narrow, Narrow)  \
  COURSE_SIM_MIN_MAX(Narrow, Wide, Wide)      \
  COURSE_SIM_MIN_MAX(Wide, Narrow, Wide)      \
  COURSE_SIM_MIN_MAX(Wide, Wide, Wide)
COURSE_SIM_MIN_MAX_PAIR(int, unsigned)
COURSE_SIM_MIN_MAX_PAIR(long, unsigned long)
COURSE_SIM_MIN_MAX_PAIR(long long, unsigned long long)
COURSE_SIM_MIN_MAX_PAIR(float, double)
#undef COURSE_SIM_MIN_MAX_PAIR
#undef COURSE_SIM_MIN_MAX

inline unsigned umin(unsigned a, unsigned b) { return min(a, b); }
inline unsigned umax(unsigned a, unsigned b) { return max(a, b); }

// Newer C libraries have some of these, and a plain function wins over a template.
#define COURSE_SIM_MATH(name, formula) \
  template <class = void>              \
  double name(double x) {              \
    return formula;                    \
  }                                    \
  template <class = void>              \
  float name##f(float x) {             \
    return (float)(formula);           \
  }
COURSE_SIM_MATH(rsqrt, 1 / sqrt(x))
COURSE_SIM_MATH(rcbrt, 1 / cbrt(x))
COURSE_SIM_MATH(sinpi, sin(M_PI* x))
COURSE_SIM_MATH(cospi, cos(M_PI* x))
COURSE_SIM_MATH(normcdf, erfc(-x* M_SQRT1_2) / 2)
#undef COURSE_SIM_MATH

// glibc declares these names for itself without defining them.
#define __sinf sinf
#define __cosf cosf
#define __tanf tanf
#define __sincosf sincosf
#define __expf expf
#define __exp10f exp10f
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __powf powf

inline float fdividef(float a, float b) { return a / b; }
inline float __fdividef(float a, float b) { return a / b; }
inline float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }
inline float __fadd_rn(float a, float b) { return a + b; }
inline float __fsub_rn(float a, float b) { return a - b; }
inline float __fmul_rn(float a, float b) { return a * b; }
inline float __fdiv_rn(float a, float b) { return a / b; }
inline float __fmaf_rn(float a, float b, float c) { return fmaf(a, b, c); }
inline float __frcp_rn(float x) { return 1 / x; }
inline float __fsqrt_rn(float x) { return sqrtf(x); }
inline float __frsqrt_rn(float x) { return 1 / sqrtf(x); }
inline double __dadd_rn(double a, double b) { return a + b; }
inline double __dmul_rn(double a, double b) { return a * b; }

inline int __float2int_rn(float x) { return (int)nearbyintf(x); }
inline int __float2int_rz(float x) { return (int)x; }
inline int __float2int_rd(float x) { return (int)floorf(x); }
inline int __float2int_ru(float x) { return (int)ceilf(x); }
inline float __int2float_rn(int x) { return (float)x; }
inline float __uint2float_rn(unsigned x) { return (float)x; }
inline int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
inline unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
inline float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
inline float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
inline long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
inline double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }
inline int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
inline int __clzll(long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
inline int __mul24(int a, int b) { return a * b; }
inline unsigned __umul24(unsigned a, unsigned b) { return a * b; }
inline int __mulhi(int a, int b) { return (int)((long long)a * b >> 32); }
inline unsigned __umulhi(unsigned a, unsigned b) { return (unsigned long long)a * b >> 32; }
inline unsigned __brev(unsigned x) {
  unsigned reversed = 0;
  for (int bit = 0; bit < 32; ++bit) reversed |= (x >> bit & 1) << (31 - bit);
  return reversed;
}
