add_library(course_test_main STATIC EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(course_test_main PUBLIC doctest::doctest course_options)
add_custom_target(tests)

function(course_test_program name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(${name}_tests EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(${name}_tests PRIVATE course_test_main ${ARGN})
  # Tests spend their time compiling, not running.
  target_compile_options(${name}_tests PRIVATE -O0)
  set_target_properties(${name}_tests PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin UNITY_BUILD_BATCH_SIZE 0)
  add_dependencies(tests ${name}_tests)
endfunction()

function(course_test name program)
  add_test(NAME ${name} COMMAND ${program} ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES
    SKIP_RETURN_CODE 77 TIMEOUT 1200 ENVIRONMENT COURSE_CACHE=${PROJECT_BINARY_DIR}/test-cache)
endfunction()

course_test(layers ${CMAKE_COMMAND} -DFOLDER=runner -P tests/layers.cmake)
course_test(layers-refuse ${CMAKE_COMMAND} -DFOLDER=tests/cases/wrong_way -P tests/layers.cmake)
set_tests_properties(layers-refuse PROPERTIES
  PASS_REGULAR_EXPRESSION "printing.cpp may not include report" FAIL_REGULAR_EXPRESSION "include trace")

course_test_program(unit course_observers course_authoring course_lab course_markdown course_grading
  course_serve)
course_test(unit unit_tests)

# These drive the real binary, which lies beside them.
course_test_program(cli course_grading nlohmann_json::nlohmann_json libarchive libseccomp util)
add_dependencies(cli_tests runner)
foreach(suite cases electives drills scores samples advice assignments authoring machine-faults full-disk bad-input commands languages explain student watch editor grading sandbox ci-formats runtime kernels trace programs lab recorded browser launcher nvcc clang gpu)
  course_test(${suite} cli_tests --test-suite=${suite})
endforeach()
set_tests_properties(gpu PROPERTIES RUN_SERIAL ON TIMEOUT 3600)

# These talk to `runner serve` over HTTP and through Chromium, whose driver has a Python library.
foreach(suite server page class classpage)
  course_test(serve-${suite} ${PROJECT_SOURCE_DIR}/tests/serve/run $<TARGET_FILE:runner> ${suite})
endforeach()

# The tutor's tests are in Python, which has the mock's HTTP server built in.
set(python_with_runner
  sh -c [[command -v python3 && command -v curl && exec env "$@" || exit 77]] sh
  COURSE_TEST_RUNNER=$<TARGET_FILE:runner> python3 -B)
course_test(tutor ${python_with_runner} -m unittest discover --start-directory tests/tutor)
course_test(tutor-questions ${python_with_runner} tests/tutor/score.py tests/tutor/questions.tsv --at-least 92)
course_test(tutor-languages ${python_with_runner}
  tests/tutor/score.py tests/tutor/french_and_chinese_questions.tsv --at-least 85)
course_test(translation ${python_with_runner} -m unittest discover --start-directory tests/translation)
