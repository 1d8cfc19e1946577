# Header-only or static, so that an installed tree needs nothing but a compiler.
find_package(Threads REQUIRED)
find_package(doctest REQUIRED)
find_package(fmt 8 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)

function(course_find_headers name header package)
  find_path(${name}_INCLUDE_DIR ${header})
  if(NOT ${name}_INCLUDE_DIR)
    message(FATAL_ERROR "${header} was not found. On Debian and Ubuntu, install ${package}.")
  endif()
  add_library(${name} INTERFACE)
  target_include_directories(${name} SYSTEM INTERFACE ${${name}_INCLUDE_DIR})
endfunction()

course_find_headers(cli11 CLI/CLI.hpp libcli11-dev)
course_find_headers(tomlplusplus toml++/toml.h libtomlplusplus-dev)
course_find_headers(xxhash xxhash.h libxxhash-dev)

course_find_headers(boost_context boost/context/fiber.hpp libboost-context-dev)
find_library(boost_context_LIBRARY NAMES libboost_context.a boost_context REQUIRED)
target_link_libraries(boost_context INTERFACE ${boost_context_LIBRARY})
