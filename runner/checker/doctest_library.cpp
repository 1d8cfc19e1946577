// doctest itself. It is alone in this file so that the unit tests, which have their own, can link
// the rest.
#define DOCTEST_CONFIG_IMPLEMENT
#define DOCTEST_CONFIG_NO_POSIX_SIGNALS  // CrashGuard has its own handlers.
#include <doctest/doctest.h>
