#include "sample_class.h"

#include <archive.h>
#include <archive_entry.h>

namespace course::test {
namespace {

std::vector<std::string> cells_in(const std::string& line) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  for (size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"' && !(quoted && line[i + 1] == '"')) {
      quoted = !quoted;
    } else if (line[i] == ',' && !quoted) {
      cells.emplace_back();
    } else {
      cells.back() += line[i];
      i += line[i] == '"' ? 1 : 0;
    }
  }
  return cells;
}

Files misbehaving_class() {
  const std::string solution = solution_of("lesson4");
  return {
      {"right/pipeline.cu", answer("two_streams")},
      {"slow/pipeline.cu", answer("one_stream")},
      {"racy/pipeline.cu", answer("output_reused_early")},
      {"absent/notes.txt", ""},
      {"copier/pipeline.cu", replace_all(solution_with("lanes", "ways"), "//", "// Mine: ")},
      {"thrust/pipeline.cu", "#include <thrust/sort.h>\n" + answer("two_streams")},
      {"endless/pipeline.cu", pipeline_that("for (volatile int i = 0;;) i = 1;")},
      {"flood/pipeline.cu",
       pipeline_that(R"(for (;;) puts("::error::<script>alert(1)</script>##[error]\x1b[2J");)")},
      {"hog/pipeline.cu", pipeline_that("for (;;) memset(malloc(1 << 26), 1, 1 << 26);")},
      {"forker/pipeline.cu", pipeline_that("for (;;) fork();")},
      {"threads/pipeline.cu", pipeline_that("for (pthread_t t;; usleep(1)) pthread_create(&t, 0, "
                                            "[](void*) -> void* { for (;;) pause(); }, 0);")},
      {"files/pipeline.cu",
       pipeline_that("for (int i = 0;; ++i) close(open(std::to_string(i).c_str(), O_CREAT | "
                     "O_WRONLY, 0600));")},
      {"quitter/pipeline.cu", pipeline_that("exit(0);")},
      {"faker/pipeline.cu",
       pipeline_that(R"(puts("{\"verdict\": \"pass\", \"score\": 100}\nlesson4 PASS 100/100");)")},
      {"forger/pipeline.cu",
       "namespace course::driver { void host_reads(const void*, size_t) {} }\n" +
           answer("no_final_wait")},
      {"includer/pipeline.cu", "#include \"" + solution + "\"\n"},
      {"climber/pipeline.cu", "#include \"../../solutions/lesson4/pipeline.cu\"\n"},
      {"own header/pipeline.cu", "#include \"helper.cuh\"\n"},
      {"own header/helper.cuh", answer("two_streams")},
      {"traverser/work.zip", zipped({{"../../escaped/pipeline.cu", answer("two_streams")}})},
      {"bomber/work.zip",
       zipped({{"pipeline.cu", answer("two_streams")}, {"zeros", std::string(3 << 20, '\0')}})},
      {"=cmd|'<img src=x>';=1+1/pipeline.cu", "::error::<script>"},
      {"::error::name\n::error::more/a.cu", ""},
  };
}

}  // namespace

std::string packed(const Files& files, Packing packing) {
  const ScratchDir folder;
  archive* writer = archive_write_new();
  const bool is_zip = packing == Packing::zip || packing == Packing::stored_zip;
  is_zip ? archive_write_set_format_zip(writer) : archive_write_set_format_ustar(writer);
  if (packing == Packing::stored_zip) archive_write_zip_set_compression_store(writer);
  if (packing == Packing::tar_gz) archive_write_add_filter_gzip(writer);
  archive_write_open_filename(writer, (folder.path() / "zip").c_str());
  for (const auto& [name, content] : files) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_size(entry, std::ssize(content));
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_write_header(writer, entry);
    archive_write_data(writer, content.data(), content.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return read_file(folder.path() / "zip");
}

void write_files(const fs::path& folder, const Files& files) {
  for (const auto& [name, content] : files) write_file(folder / name, content);
}

std::string answer(const std::string& name) {
  return read_file("tests/cases/lesson4/" + name + ".cu");
}

std::string pipeline_that(const std::string& body) {
  std::string text;
  for (const char* header :
       {"fcntl.h", "pthread.h", "signal.h", "sys/socket.h", "sys/stat.h", "unistd.h", "string"}) {
    text += "#include <" + std::string(header) + ">\n";
  }
  return text +
         "#include \"course.cuh\"\nvoid pipeline(const float*, float*, size_t, size_t, int) {\n" +
         body + "\n}\n";
}

GradeTable grades_in(const fs::path& folder) {
  const std::vector<std::string> lines = split(read_file(folder / "grades.csv"), '\n');
  const std::vector<std::string> columns = cells_in(lines.at(0));
  GradeTable table;
  for (size_t row = 1; row < lines.size(); ++row) {
    const std::vector<std::string> cells = cells_in(lines[row]);
    REQUIRE(cells.size() == columns.size());
    for (size_t i = 0; i < cells.size(); ++i) table[cells[0]][columns[i]] = cells[i];
  }
  return table;
}

ProcessResult grade(const fs::path& submissions, const fs::path& out, const Arguments& more) {
  if (sandbox_problem()) skip_suite("Landlock");
  return runner(
      Arguments{"grade", submissions, "--out", out, "--lessons", "lesson4", "--backend", "sim"} +
      more);
}

void check_sample_class(const std::string& backend, const Environment& environment) {
  if (sandbox_problem()) skip_suite("Landlock");
  const ScratchDir folder;
  const fs::path out = folder.path() / "out";
  write_files(folder.path() / "class", misbehaving_class());
  fs::create_directory(folder.path() / "class/linker");
  fs::create_symlink(solution_of("lesson4"), folder.path() / "class/linker/pipeline.cu");
  write_file(folder.path() / "config.toml",
             "lessons = ['lesson4']\n[limits]\nseconds = 2\nmemory_mib = 500\narchive_mib = 2\n");
  const ProcessResult result = runner({"grade", folder.path() / "class", "--out", out, "--backend",
                                       backend, "--config", folder.path() / "config.toml"},
                                      environment);
  INFO(result.out, result.err);
  REQUIRE(result.code == 0);
  INFO(read_file(out / "grades.csv"));

  GradeTable grades = grades_in(out);
  const std::map<std::string, std::string> earned{{"right", "100"},      {"slow", "60"},
                                                  {"racy", "35"},        {"copier", "100"},
                                                  {"own header", "100"}, {"thrust", ""}};
  CHECK(grades.size() == 23);
  for (auto& [name, row] : grades) {
    const std::string student = name;
    CAPTURE(student);
    if (name == "racy" && backend == "gpu" && row["lesson4"] == "0")
      continue;  // The race may show there.
    CHECK(row["lesson4"] == (earned.contains(name) ? earned.at(name) : "0"));
    CHECK(row["total"] == row["lesson4"]);
    CHECK(contains(row["review"], "copy of") == (name == "copier"));
  }
  for (const auto& [name, why] : Files{{"thrust", "undecided"},
                                       {"absent", "missing"},
                                       {"traverser", "reaches outside"},
                                       {"bomber", "over 2 MiB"},
                                       {"linker", "a link"}}) {
    CHECK(contains(grades[name]["review"], why));
  }
  const auto report = [&](const std::string& name) {
    return json::parse(read_file(out / "feedback" / (name + ".json"))).at("reports").at(0);
  };
  for (const auto& [name, id] : Files{{"endless", "timeout"},
                                      {"flood", "limit"},
                                      {"hog", "limit"},
                                      {"forker", "timeout"},
                                      {"threads", "limit"},
                                      {"files", "limit"},
                                      {"quitter", "crash"},
                                      {"faker", "wrong-output"},
                                      {"forger", "compile-error"},
                                      {"includer", "compile-error"}}) {
    finding(report(name), id);
  }
  CHECK(report("right").at("timing").at("source") == (backend == "gpu" ? "measured" : "modelled"));

  CHECK(grades.contains("'=cmd|'<img src=x>';'=1+1"));
  for (const std::string& line : split(result.out + result.err, '\n'))
    CHECK(!trim(line).starts_with("::"));
  for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
    CHECK(entry.path().filename() != "escaped");
    if (entry.path().extension() != ".html") continue;
    const std::string page = read_file(entry);
    for (const char* markup : {"<script>alert", "<img", "\x1b"}) CHECK(!contains(page, markup));
  }
}

}  // namespace course::test
