// JSON for the structures that are kept in files, which must still open when a field is added.
#pragma once

#include <nlohmann/json.hpp>

namespace course {

/// Leaves `field` as it is if the object lacks it. Throws nlohmann::json::exception if `object` is
/// no object, or if the value has the wrong type.
template <class Field>
void read_stored_field(const nlohmann::json& object, const char* name, Field& field) {
  const auto& fields = object.get_ref<const nlohmann::json::object_t&>();
  if (const auto found = fields.find(name); found != fields.end()) found->second.get_to(field);
}

}  // namespace course

#define COURSE_WRITE_FIELD(name) json[#name] = stored.name;
#define COURSE_READ_FIELD(name) ::course::read_stored_field(json, #name, stored.name);

/// Defines to_json and from_json for these fields. Use it in the namespace of `Type`. The library
/// has a macro of its own for this only from version 3.11.
#define COURSE_STORED_FIELDS(Type, ...)                                        \
  inline void to_json(nlohmann::json& json, const Type& stored) {              \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(COURSE_WRITE_FIELD, __VA_ARGS__)) \
  }                                                                            \
  inline void from_json(const nlohmann::json& json, Type& stored) {            \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(COURSE_READ_FIELD, __VA_ARGS__))  \
  }
