add_library(course_options INTERFACE)
target_include_directories(course_options INTERFACE ${PROJECT_SOURCE_DIR}/runner)
target_compile_options(course_options INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${COURSE_WERROR}>:-Werror>
  # g++ 12 sees overlapping copies in plain string concatenation.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

if(COURSE_SANITIZE)
  target_compile_options(course_options INTERFACE -fsanitize=address,undefined -fno-sanitize-recover=all -g1)
  target_compile_definitions(course_options INTERFACE _GLIBCXX_ASSERTIONS)
  target_link_options(course_options INTERFACE -fsanitize=address,undefined)
endif()

# course_layer(NAME [SHARED] [LIBRARIES others...]): a library of the sources in the folder NAME,
# linked with the layers that runner/layers.cmake lists for it.
function(course_layer name)
  cmake_parse_arguments(layer "SHARED" "" "LIBRARIES" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  if(layer_SHARED)
    add_library(course_${name} SHARED ${sources})
  else()
    add_library(course_${name} STATIC ${sources})
  endif()
  set_target_properties(course_${name} PROPERTIES UNITY_BUILD_BATCH_SIZE 12)
  list(TRANSFORM layer_${name} PREPEND course_ OUTPUT_VARIABLE used)
  target_link_libraries(course_${name}
    PUBLIC course_options fmt::fmt-header-only ${used} PRIVATE ${layer_LIBRARIES})
endfunction()

# course_build_quickly(TARGETS...): every student builds the runner once, and a check spends no time
# in these targets, so they are not worth optimizing.
function(course_build_quickly)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O0>)
  endforeach()
endfunction()
