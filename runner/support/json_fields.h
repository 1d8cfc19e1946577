// JSON for structures that pass between processes. A field with its default value is left out,
// which keeps a long timeline small.
#pragma once

#include <optional>

#include "support/stored_fields.h"

namespace course {

template <class Field>
void write_field(nlohmann::json& object, const char* name, const Field& field, const Field& usual) {
  if constexpr (std::is_scalar_v<Field>) {
    if (field == usual) return;
  } else if constexpr (requires { field.empty(); }) {
    if (field.empty() && usual.empty()) return;
  }
  object[name] = field;
}

template <class Field>
void write_field(nlohmann::json& object, const char* name, const std::optional<Field>& field,
                 const std::optional<Field>&) {
  if (field) object[name] = *field;
}

/// JSON has null in place of a number that is not finite, and that leaves the default.
template <class Field>
void read_field(const nlohmann::json& object, const char* name, Field& field) {
  if (const auto found = object.find(name); found != object.end() && !found->is_null())
    found->get_to(field);
}

template <class Field>
void read_field(const nlohmann::json& object, const char* name, std::optional<Field>& field) {
  if (object.contains(name)) read_field(object, name, field.emplace());
}

}  // namespace course

#define COURSE_WRITE_UNUSUAL(name) ::course::write_field(json, #name, value.name, usual.name);
#define COURSE_READ_PRESENT(name) ::course::read_field(json, #name, value.name);

/// Defines to_json and from_json for these fields. Use it in the namespace of `Type`.
#define COURSE_JSON_FIELDS(Type, ...)                                            \
  inline void to_json(nlohmann::json& json, const Type& value) {                 \
    static const Type usual{};                                                   \
    json = nlohmann::json::object();                                             \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(COURSE_WRITE_UNUSUAL, __VA_ARGS__)) \
  }                                                                              \
  inline void from_json(const nlohmann::json& json, Type& value) {               \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(COURSE_READ_PRESENT, __VA_ARGS__))  \
  }
