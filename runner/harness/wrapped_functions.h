#pragma once

#include <array>

namespace course::sim {

/// The runtime has a __wrap_ form of each, and the user's code must be linked with --wrap for it.
constexpr std::array wrapped_functions{"memcpy",
                                       "memmove",
                                       "memset",
                                       "memcmp",
                                       "bcmp",
                                       "fwrite",
                                       "fread",
                                       "printf",
                                       "puts",
                                       "_ZNSo5writeEPKcl",
                                       "_ZNSi4readEPcl",
                                       "timespec_get",
                                       "__assert_fail",
                                       "malloc",
                                       "calloc",
                                       "aligned_alloc",
                                       "posix_memalign",
                                       "free",
                                       "_Znwm",
                                       "_Znam",
                                       "_ZdlPv",
                                       "_ZdaPv",
                                       "_ZdlPvm",
                                       "_ZdaPvm",
                                       "clock_gettime",
                                       "gettimeofday",
                                       "clock",
                                       "nanosleep",
                                       "usleep",
                                       "sleep",
                                       "_ZNSt6chrono3_V212steady_clock3nowEv",
                                       "_ZNSt6chrono3_V212system_clock3nowEv",
                                       "pthread_mutex_lock",
                                       "pthread_mutex_unlock",
                                       "pthread_barrier_wait",
                                       "pthread_cond_wait",
                                       "pthread_cond_signal",
                                       "pthread_cond_broadcast",
                                       "_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE",
                                       "_ZNSt18condition_variable10notify_oneEv",
                                       "_ZNSt18condition_variable10notify_allEv",
                                       "sem_post",
                                       "sem_wait",
                                       "dlopen"};

}  // namespace course::sim
