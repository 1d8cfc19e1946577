#include "grading/one_submission.h"

#include "grading/folder.h"
#include "grading/own_headers.h"
#include "grading/submission.h"
#include "service/check.h"
#include "support/error.h"

namespace course::grading {

std::vector<Report> check_submission(const fs::path& folder,
                                     const std::vector<const Lesson*>& lessons,
                                     const Config& config, const RunOptions& options) {
  if (!fs::is_directory(folder)) throw UsageError(folder.string() + " is not a folder");
  const ScratchDir scratch;
  const Intake intake{*config.course, lessons, bytes_of(config.archive_mib), scratch.path()};
  Submission submission({}, intake);
  for_each_in_folder(folder, [&](const Entry& entry) { submission.add(entry); });
  const Student student = submission.finish();

  std::vector<Report> reports;
  for (const Lesson* lesson : lessons) {
    const Work& work = student.work.at(lesson->id);
    if (work.status == Status::found) {
      const ScratchDir own(scratch.path());
      write_exercise(*lesson, work, scratch.path(), own.path());
      // Named as the student knows it, so that annotations land on it.
      RunOptions own_options = options;
      const Source source =
          written_exercise(*lesson, own.path(), display_path(folder / work.path), own_options);
      reports.push_back(service::check({*lesson, source, own_options}));
    } else {
      reports.push_back(report_without_file(*lesson, service::max_score_of(*lesson), work));
      reports.back().remarks = student.notes;
    }
  }
  return reports;
}

}  // namespace course::grading
