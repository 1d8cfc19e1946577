#include "toolchain/gpu_build.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <set>

#include "support/error.h"
#include "support/installation.h"
#include "support/text.h"
#include "toolchain/cache.h"
#include "toolchain/confinement.h"
#include "toolchain/diagnostics.h"
#include "toolchain/host_compiler.h"
#include "toolchain/machine_faults.h"

namespace course {
namespace {

/// nvcc passes its arguments through a shell and splits them at commas. So it runs inside the
/// folder, and sees other paths only as links there.
std::string linked(const fs::path& target, const fs::path& folder, const std::string& name) {
  fs::remove(folder / name);
  fs::create_symlink(target, folder / name);
  return name;
}

Arguments include_flags(const std::vector<fs::path>& folders, const fs::path& directory,
                        const std::string& prefix) {
  Arguments flags;
  for (const fs::path& folder : folders) {
    flags.push_back("-I" +
                    linked(folder, directory, fmt::format("{}-include{}", prefix, flags.size())));
  }
  return flags;
}

/// Early versions of CUDA 12 ignore NVCC_CCBIN, but every version has the option.
Arguments nvcc_command(const Toolkit& toolkit) {
  const std::optional<std::string> host = environment("NVCC_CCBIN");
  return host ? Arguments{toolkit.nvcc, "-ccbin", *host} : Arguments{toolkit.nvcc};
}

Arguments nvcc_flags(const Toolkit& toolkit, int architecture) {
  // sim accepts these extensions, so nvcc is told to as well.
  return nvcc_command(toolkit) +
         Arguments{"-O2", "-w", "--expt-relaxed-constexpr", "--extended-lambda",
                   fmt::format("-gencode=arch=compute_{0},code=sm_{0}", architecture)};
}

bool uses_openmp(const Program& program) {
  return program.starts_openmp_threads() ||
         std::ranges::any_of(program.sources,
                             [](const Source& source) { return contains(source.text, "<omp.h>"); });
}

/// The options for the toolkit's libraries that have the symbols which a linker reports as missing.
Arguments libraries_for(const std::string& linker_errors) {
  constexpr std::pair<const char*, const char*> by_prefix[]{
      {"cublasLt", "cublasLt"},
      {"cublas", "cublas"},
      {"cufft", "cufft"},
      {"curand", "curand"},
      {"cusolver", "cusolver"},
      {"cusparse", "cusparse"},
      {"cudnn", "cudnn"},
      {"nccl", "nccl"},
      {"nvrtc", "nvrtc"},
      {"nvJitLink", "nvJitLink"},
      {"nvjpeg", "nvjpeg"},
      {"nvml", "nvidia-ml"},
      {"nvtx", "nvToolsExt"},
      {"cupti", "cupti"},
      {"npp", "nppc"},
      {"npps", "npps"},
      {"nppi", "nppial,nppicc,nppidei,nppif,nppig,nppim,nppist,nppisu,nppitc"}};
  std::set<std::string> options;
  for (const std::string& symbol : undefined_symbols(linker_errors)) {
    for (const auto& [prefix, library] : by_prefix) {
      if (symbol.starts_with(prefix)) options.insert(std::string("-l") + library);
    }
    // The driver's functions are named like cuInit.
    if (symbol.starts_with("cu") && std::isupper(static_cast<unsigned char>(symbol[2])) != 0)
      options.insert("-lcuda");
  }
  return {options.begin(), options.end()};
}

struct Objects {
  Arguments files;
  Findings errors;
};

Objects compile_sources(const Program& program, Arguments flags, const fs::path& scratch) {
  for (const std::string& define : program.defines)
    flags.push_back("-D" + replace_all(define, ",", "\\,"));
  if (program.default_stream == DefaultStream::per_thread)
    flags.push_back("--default-stream=per-thread");
  if (program.sources.size() > 1) flags.push_back("-rdc=true");
  if (uses_openmp(program)) flags.emplace_back("-Xcompiler=-fopenmp");
  Objects objects;
  for (const Source& source : program.sources) {
    const std::string stem = fmt::format("source{}", objects.files.size());
    write_file(scratch / (stem + ".cu"),
               (program.has_driver() ? rename_main : "") + source.named_text());
    objects.files.push_back(stem + ".o");
    const Arguments command = flags + include_flags(program.search_path(source), scratch, stem) +
                              Arguments{"-c", stem + ".cu", "-o", objects.files.back()};
    const auto compile = [&](const Arguments& language) {
      return compile_users_code(program, compiler_command(command + language, scratch), scratch);
    };
    const ProcessResult result = in_its_language(
        source, [&](int standard) { return compile({fmt::format("-std=c++{}", standard)}); },
        [&] {
          return compile({"-x", source.host_language()});
        });
    if (!result.succeeded()) return {{}, compile_errors(result, program, scratch)};
  }
  return objects;
}

/// Built first if need be, which also shows that nvcc works: if it does not, that is the machine's
/// fault and never the student's.
fs::path course_object(const Program& program, const Arguments& flags, const Toolkit& toolkit) {
  const std::string key = stamp_of(toolkit.nvcc) + join(flags, " ") + program.driver_stamp();
  return cached("gpu-driver", key,
                [&](const fs::path& into) {
                  std::vector<fs::path> folders = program.course_include_dirs;
                  folders.push_back(share_dir() / "runner");
                  std::string text = "\n";
                  for (const fs::path& source : program.driver_sources)
                    text += load_source(source).named_text();
                  write_file(into / "driver.cu", text);
                  compile_driver(program,
                                 flags + include_flags(folders, into, "course") +
                                     Arguments{"-std=c++17", "-c", "driver.cu", "-o", "driver.o"},
                                 into);
                }) /
         "driver.o";
}

Build compile_and_link(const Program& program, const Toolkit& toolkit, int architecture,
                       const fs::path& scratch) {
  const Arguments flags = nvcc_flags(toolkit, architecture);
  auto recorder = std::async(std::launch::async, recorder_library, std::cref(toolkit));
  auto driver =
      std::async(std::launch::async, [&] { return course_object(program, flags, toolkit); });
  Objects objects = compile_sources(program, flags, scratch);
  const Arguments course_files{linked(driver.get(), scratch, "driver.o"),
                               linked(recorder.get(), scratch, "libcourse_recorder.so")};
  if (!objects.errors.empty()) return {{}, objects.errors};

  Arguments link =
      flags + objects.files + Arguments{"-o", "program", "-Xlinker=--allow-shlib-undefined"};
  if (program.has_driver()) link = link + course_files;
  if (uses_openmp(program)) link.emplace_back("-Xcompiler=-fopenmp");
  if (program.sources.size() <= 1) link.push_back("--no-device-link");
  const auto link_with = [&](const Arguments& libraries) {
    return compile_users_code(program, compiler_command(link + libraries, scratch), scratch,
                              {scratch / course_files[0], scratch / course_files[1]});
  };
  ProcessResult result = link_with({});
  const Arguments libraries = libraries_for(result.err);
  if (!libraries.empty()) result = link_with(libraries);
  if (contains(result.err, "cannot find -l")) {
    throw MachineError("the toolkit lacks a library that the program uses: " +
                       result.err.substr(0, 500));
  }
  if (!result.succeeded()) return {{}, compile_errors(result, program, scratch)};
  return {
      scratch / "program", {}, libraries.empty() ? std::vector<fs::path>() : toolkit.library_dirs};
}

}  // namespace

fs::path recorder_library(const Toolkit& toolkit) {
  const fs::path runner = share_dir() / "runner";
  const std::string key = join(nvcc_command(toolkit), " ") + stamp_of(toolkit.nvcc) +
                          stamp_of(toolkit.cupti_library) + stamp_of(runner / "gpu") +
                          stamp_of(runner / "trace") + stamp_of(runner / "harness") +
                          stamp_of(runner / "findings");
  return cached("recorder", key,
                [&](const fs::path& into) {
                  write_file(into / "all.cpp",
                             "#include \"gpu/recorder.cpp\"\n#include \"gpu/driver.cpp\"\n#include "
                             "\"trace/writer.cpp\"\n");
                  linked(toolkit.cupti_library, into, "libcupti.so");
                  compile_or_throw(
                      nvcc_command(toolkit) +
                          Arguments{"-O1", "-std=c++17", "-w", "-shared", "-cudart=none",
                                    "-Xcompiler=-fPIC", "all.cpp", "-o", "libcourse_recorder.so",
                                    "-L.", "-lcupti", "-lcuda",
                                    "-Xlinker=-soname=libcourse_recorder.so"} +
                          include_flags({runner, toolkit.cupti_include_dir}, into, "course"),
                      into);
                }) /
         "libcourse_recorder.so";
}

Build build_for_gpu(const Program& program, const Toolkit& toolkit, int architecture,
                    const fs::path& scratch) {
  return build_on_proven_machine(program, [&](const Program& one) {
    return compile_and_link(one, toolkit, architecture, scratch);
  });
}

Findings nvcc_errors(const Program& program, const Toolkit& toolkit, const fs::path& scratch) {
  constexpr int architecture = 90;
  const Arguments flags = nvcc_flags(toolkit, architecture);
  const auto compile = [&](const Program& one) {
    return Build{{}, compile_sources(one, flags, scratch).errors};
  };
  Findings errors = build_on_proven_machine(program, compile).findings;
  if (!errors.empty()) course_object(program, flags, toolkit);
  return errors;
}

}  // namespace course
