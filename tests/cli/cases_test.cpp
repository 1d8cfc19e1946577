#include "assignments.h"
#include "sample_class.h"
#include "toolchain/toolkit.h"

namespace course::test {
namespace {

const Environment with_clang{{"CUDACXX", "none"}, {"CXX", "clang++"}};

void check_all_lessons(const std::string& backend, const Environment& environment) {
  for (const char* lesson : {"lesson1", "lesson2", "lesson3", "lesson4"}) {
    check_lesson_cases(lesson, lesson, backend, environment);
  }
  check_lesson_cases("lesson4", "lesson4_more", backend, environment);
  check_scored_answers(backend, environment);
  const ProcessResult verified = runner({"verify", "--backend", backend}, environment);
  INFO(verified.out, verified.err);
  CHECK(verified.code == 0);
}

void check_all_programs(const std::string& backend, const Environment& environment) {
  check_program_cases("programs", backend, environment);
  check_program_cases("kernels", backend, environment);
  check_program_cases("modern", backend, environment);
  check_clean_programs(backend, environment);
  check_tutorials(backend, environment);
}

}  // namespace

TEST_SUITE("cases") {
  TEST_CASE("each answer gets its verdict, finding and line on sim") {
    check_all_lessons("sim", no_toolkit);
  }
  TEST_CASE("each whole program gets its finding on sim") { check_all_programs("sim", no_toolkit); }
  TEST_CASE("sim answers edge cases as a real GPU did") { check_conformance("sim", no_toolkit); }
}

TEST_SUITE("electives") {
  TEST_CASE("each answer gets its verdict and finding on sim") {
    check_elective_answers("sim", no_toolkit);
  }
}

TEST_SUITE("clang") {
  TEST_CASE("sim gives the same results with clang as the host compiler") {
    if (!find_program("clang++")) skip_suite("clang++");
    check_all_lessons("sim", with_clang);
    check_all_programs("sim", with_clang);
    check_conformance("sim", with_clang);
    check_right_kernels("sim", with_clang);
    check_wrong_kernels(with_clang);
    CHECK(runner({"verify", "histogram", "--course", "tests/assignments"}, with_clang).code == 0);
  }
  TEST_CASE("the electives give the same results with clang") {
    check_elective_answers("sim", with_clang);
  }
}

TEST_SUITE("gpu") {
  TEST_CASE("lessons on a real GPU") {
    if (gpu_backend_problem(find_gpu(), find_toolkit())) skip_suite("usable GPU");
    check_all_lessons("gpu", {});
  }

  TEST_CASE("a new recording replays, but only for its own source") {
    const ScratchDir folder;
    const auto with = [&](const std::string& name, const char* option) {
      return report_of({"check", "lesson4", "--file", "tests/cases/lesson4/" + name + ".cu", option,
                        folder.path()},
                       {});
    };
    const json recorded = with("two_streams", "--record");
    CHECK(with("two_streams", "--replay").at("timing") == recorded.at("timing"));
    CHECK(with("one_stream", "--replay").at("verdict") == "undecided");
  }

  TEST_CASE("the cause comes first where only the GPU stops") {
    const json report = report_of({"check", "lesson2", "--backend", "gpu", "--file",
                                   "tests/cases/faults/lesson2_registers_the_pointer.cu"},
                                  {});
    CHECK(report.at("findings").at(0).at("id") == "pageable-copy");
  }

  TEST_CASE("a program that calls cuBLAS runs") {
    CHECK(report_of({"trace", "tests/cases/faults/calls_cublas.cu", "--backend", "gpu"}, {})
              .at("exit_status") == 0);
  }

  TEST_CASE("electives on a real GPU") { check_elective_answers("gpu", {}); }

  TEST_CASE("a class in the sandbox on a real GPU") { check_sample_class("gpu", {}); }

  TEST_CASE("assignments on a real GPU") { check_assignments("gpu", {}); }

  TEST_CASE("a handout and its class on a real GPU") { check_handout_and_class("gpu", {}); }

  TEST_CASE("right kernels on a real GPU") { check_right_kernels("gpu", {}); }

  TEST_CASE("programs on a real GPU") { check_all_programs("gpu", {}); }
}

}  // namespace course::test
