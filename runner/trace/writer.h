#pragma once

#include <string>

#include "trace/trace.h"

namespace course {

/// The version of the file form, which docs/formats.md describes.
constexpr int recording_format = 1;
constexpr const char* recording_file = "recording.jsonl";

/// A process that cannot write its recording ends with this status, after printing these words and
/// the cause.
constexpr int cannot_record_status = 114;
constexpr const char* cannot_record_message = "the recording of the run could not be written: ";

/// Writes a Recording piece by piece, a JSON object to a line, so that a process that dies leaves
/// what it had done. Sites and buffers are numbered from 1 in the order written.
class RecordingWriter {
 public:
  /// With an empty `folder`, everything is dropped.
  RecordingWriter(std::string folder, TimeSource source, const std::string& device);
  RecordingWriter(const RecordingWriter&) = delete;
  RecordingWriter& operator=(const RecordingWriter&) = delete;
  ~RecordingWriter();

  void add(const Site& site);
  void add(const Buffer& buffer);
  void add(const Call& call);
  void add(const Fault& fault);
  void rename(BufferId buffer, const std::string& name);

  void begin_run(const std::string& name);
  void end_run();
  /// Values and outputs belong to the latest run, even after its end.
  void add_value(const std::string& name, double value);
  void add_output(const std::string& name, const void* data, std::size_t bytes);

  void finish();
  void flush();

 private:
  void add_line(const std::string& line);

  std::string folder_;
  int file_ = -1;
  int outputs_ = 0;
  std::string pending_;
};

}  // namespace course
