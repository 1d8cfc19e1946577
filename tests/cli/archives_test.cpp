#include "sample_class.h"
#include "support/encoding.h"

namespace course::test {
namespace {

std::string overwritten(std::string bytes, size_t at, const std::string& with) {
  return bytes.replace(at, with.size(), with);
}

}  // namespace

TEST_SUITE("grading") {
  TEST_CASE("the code page of names is found from all of them, or is given") {
    const auto graded = [](const std::string& encoding, const Arguments& names,
                           const Arguments& more = {}) {
      const ScratchDir folder;
      Files files;
      for (const std::string& name : names)
        files.emplace_back(encode(name, {encoding}) + "/pipeline.cu", answer("two_streams"));
      write_file(folder.path() / "class.zip", zipped(files));
      REQUIRE(grade(folder.path() / "class.zip", folder.path() / "out", more).code == 0);
      return grades_in(folder.path() / "out")[names[0]];
    };
    CHECK(graded("CP850", {"Müller", "José"})["total"] == "100");
    CHECK(graded("CP932", {"山田太郎", "鈴木花子", "佐藤健"})["total"] == "100");
    CHECK(contains(graded("CP866", {"Иванов", "Петрова"})["review"], "read as IBM866"));
    CHECK(graded("GBK", {"张伟", "王芳"}, {"--name-encoding", "GBK"})["total"] == "100");
  }

  TEST_CASE("a student whose archive cannot be read has a row, and no score") {
    const ScratchDir folder;
    const std::string tar =
        packed({{"notes.txt", "x"}, {"pipeline.cu", answer("two_streams")}}, Packing::tar);
    write_files(folder.path() / "class", {{"al.tar", tar},
                                          {"bo.tar", tar.substr(0, 1024)},
                                          {"cy.7z", "7z"},
                                          {"di.tar.xz", "xz"},
                                          {"ed/hw.zip", ""}});
    REQUIRE(grade(folder.path() / "class", folder.path() / "out").code == 0);
    GradeTable grades = grades_in(folder.path() / "out");
    CHECK(grades["al"]["total"] == "100");
    for (const char* name : {"bo", "cy", "di", "ed"}) {
      CHECK(grades[name]["lesson4"] + grades[name]["total"] == "");
      CHECK(contains(grades[name]["review"], "lesson4 unreadable"));
    }
  }

  TEST_CASE("a file in which a part is wiped out is flagged, and gets no zero for being binary") {
    const ScratchDir folder;
    const std::string right = answer("two_streams");
    const std::string zeros(100, '\0');
    write_file(folder.path() / "class.tar",
               packed({{"al/pipeline.cu", overwritten(right, 200, zeros)},
                       {"bo/pipeline.cu", right + zeros}},
                      Packing::tar));
    REQUIRE(grade(folder.path() / "class.tar", folder.path() / "out").code == 0);
    GradeTable grades = grades_in(folder.path() / "out");
    CHECK(grades["al"]["total"].empty());
    CHECK(contains(grades["al"]["review"], "damaged"));
    CHECK(grades["bo"]["total"] == "100");
    CHECK(contains(grades["bo"]["review"], "ends in zero bytes"));
  }

  TEST_CASE("a download that is cut or damaged is refused, and never passes for a smaller class") {
    const ScratchDir folder;
    const auto graded = [&](const std::string& name, const std::string& bytes) {
      write_file(folder.path() / name, bytes);
      return grade(folder.path() / name, folder.path() / "out");
    };
    const std::string right = answer("two_streams");
    const Files files{
        {"al/pipeline.cu", right}, {"bo/pipeline.cu", right}, {"cy/pipeline.cu", right}};
    const std::string tar = packed(files, Packing::tar);
    const std::string tar_gz = packed(files, Packing::tar_gz);
    const std::string zip = packed(files, Packing::stored_zip);
    const std::string inner = zipped({{"src/pipeline.cu", right}});
    const std::string nested =
        packed({{"al/hw.zip", inner}, {"bo/hw.zip", inner}}, Packing::stored_zip);
    const size_t bo = tar.find("bo/pipeline.cu");

    for (const auto& damaged :
         Files{{"cut_between_files.tar", tar.substr(0, bo)},
               {"cut_in_a_header.tar", tar.substr(0, bo + 100)},
               {"cut_in_a_file.tar", tar.substr(0, bo + 600)},
               {"changed_header.tar", overwritten(tar, bo, "x")},
               {"wiped_header.tar", overwritten(tar, bo, std::string(1024, '\0'))},
               {"never_filled.tar", tar.substr(0, bo) + std::string(1 << 16, '\0')},
               {"joined.tar", tar + tar},
               {"cut.tar.gz", tar_gz.substr(0, tar_gz.size() - 9)},
               {"wrong_checksum.tar.gz", overwritten(tar_gz, tar_gz.size() - 8, "1234")},
               {"changed_name.zip", overwritten(zip, zip.find("bo/pipeline.cu"), "cy")},
               {"changed_file.zip", overwritten(zip, zip.find("cudaMalloc"), "x")},
               {"cut_after_an_inner.zip", nested.substr(0, nested.find(inner) + inner.size() + 20)},
               {"wrapped.zip", zipped({{"hw/submissions.zip", inner.substr(0, 99)}})},
               {"sections.zip", zipped({{"one.zip", zipped({{"al_1_7_pipeline.cu", right}})},
                                        {"two.zip", inner.substr(0, 99)}})}}) {
      const ProcessResult result = graded(damaged.first, damaged.second);
      INFO(damaged.first, ": ", result.err);
      CHECK(result.code == 2);
      CHECK(contains(result.err, "etch it again"));
    }
    CHECK(!fs::exists(folder.path() / "out/grades.csv"));

    for (const auto& [name, bytes] :
         Files{{"a.tar", tar},
               {"large_records.tar", tar + std::string((1 << 16) - tar.size(), '\0')},
               {"a.tar.gz", tar_gz},
               {"a.zip", zip}}) {
      REQUIRE(graded(name, bytes).code == 0);
      for (const char* student : {"al", "bo", "cy"})
        CHECK(grades_in(folder.path() / "out")[student]["total"] == "100");
    }
  }
}

}  // namespace course::test
