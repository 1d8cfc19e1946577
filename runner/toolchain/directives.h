// What a file's preprocessor directives allow by way of shortcuts.
#pragma once

#include <functional>
#include <set>
#include <string>

namespace course {

using IsCourseHeader = std::function<bool(const std::string& name)>;

/// Whether CUDA syntax could be hidden from the rewriter: in a macro, a header or an #if.
bool needs_preprocessing(std::string_view source, const IsCourseHeader& is_course_header);

/// The standard headers that the file includes before anything else. Precompiling exactly these
/// changes nothing, and a file that forgets one still fails, as it would under nvcc.
std::set<std::string> leading_standard_headers(std::string_view source,
                                               const IsCourseHeader& is_course_header);

}  // namespace course
