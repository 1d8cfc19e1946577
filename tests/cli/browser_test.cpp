// Opens HTML reports in Chromium, with a script added that acts as a user and notes what it sees.
#include <unistd.h>

#include "runner.h"

namespace course::test {
namespace {

constexpr const char* helpers = R"js(
const all = (selector) => [...document.querySelectorAll(selector)];
const press = (label) => all("button").find((b) => b.textContent.startsWith(label)).click();
const click = (element) => element.dispatchEvent(new MouseEvent("click", {bubbles: true}));
const text = (selector) => all(selector).map((element) => element.textContent).join("|");
const seen = {};
)js";

json seen_in_browser(const Arguments& command, const std::string& script, int width = 1200) {
  const std::optional<fs::path> browser =
      find_program(environment("COURSE_CHROMIUM").value_or("chromium"));
  if (!browser) skip_suite("chromium");
  const ScratchDir folder;
  const std::string page = runner(command + Arguments{"--format", "html"}).out;
  for (const char* outside : {"src=\"http", "href=", "url(", "@import"})
    CHECK(!contains(page, outside));
  write_file(folder.path() / "page.html",
             page + "<script>" + helpers + script +
                 ";document.documentElement.textContent = '@@' + [...new "
                 "TextEncoder().encode(JSON.stringify(seen))] + '@@';</script>");
  Arguments arguments{browser.value_or(""),
                      "--headless",
                      "--disable-gpu",
                      "--disable-quic",
                      "--no-first-run",
                      "--disable-background-networking",
                      "--disable-component-update",
                      "--disable-sync",
                      "--user-data-dir=" + (folder.path() / "profile").string(),
                      "--window-size=" + std::to_string(width) + ",900",
                      "--dump-dom",
                      "file://" + (folder.path() / "page.html").string()};
  if (geteuid() == 0) arguments.emplace_back("--no-sandbox");
  const std::string dom = run_process({arguments}).out;
  REQUIRE_MESSAGE(!contains(dom, "<script>"), "the script did not reach its end");
  std::string bytes;
  for (const std::string& number : split(split(dom, '@').at(2), ','))
    bytes += static_cast<char>(std::stoi(number));
  return json::parse(bytes);
}

Arguments check_case(const std::string& name) {
  return {"check", "lesson4", "--file", "tests/cases/lesson4/" + name};
}

}  // namespace

TEST_SUITE("browser") {
  TEST_CASE("the timeline zooms, switches view, explains a selection, and shows the fix") {
    const json seen = seen_in_browser(check_case("kernel_on_default_stream.cu"), R"js(
      seen.panes = text(".pane h3");
      click(all(".bar.kernel")[3]);
      seen.details = text(".details");
      const width = () => all(".bar.selected")[0].width.baseVal.value;
      seen.zoom = 1 / width();
      press("Zoom in");
      seen.zoom *= width();
      press("By stream");
      seen.lanes = text(".pane svg text");
      press("upload");
      seen.followed = text(".details pre");)js");
    CHECK(contains(seen.at("panes").dump(), "After the suggested fixes, modelled"));
    CHECK(contains(seen.at("details").dump(), "kernel_on_default_stream.cu:19"));
    CHECK(contains(seen.at("details").dump(), "It waits for upload (line 18"));
    CHECK(seen.at("zoom").get<double>() == doctest::Approx(2).epsilon(0.01));
    CHECK(contains(seen.at("lanes").dump(), "host|default stream|stream 1|stream 2"));
    CHECK(contains(seen.at("followed").dump(), "cudaMemcpyHostToDevice"));
  }

  TEST_CASE("a race is drawn between its two operations, on a narrow screen too") {
    const json seen = seen_in_browser(check_case("output_reused_early.cu"), R"js(
      seen.lines = all("path.race").length;
      seen.ends = all(".racy").map((bar) => bar.textContent).sort();
      seen.overflows = document.documentElement.scrollWidth > innerWidth;)js",
                                      400);
    CHECK(seen == json{{"lines", 1}, {"ends", {"download", "transform"}}, {"overflows", false}});
  }

  TEST_CASE("markup in source, output and file names stays text") {
    const std::string markup = "</script></pre><img src=x onerror=alert(1)><!--<script>";
    const ScratchDir folder;
    const fs::path file = folder.path() / "<img src=y>.cu";
    write_file(file,
               "#include <cstdio>\n__global__ void k(int* p) { *p = 1; }\nint main() { puts(\"" +
                   markup + "\"); k<<<1, 1>>>(0); }\n");
    const json seen = seen_in_browser({"trace", file}, R"js(
      click(all(".bar.kernel")[0]);
      seen.images = all("img").length;
      for (const part of [".output", ".details", ".finding", "h1"]) seen[part] = text(part);)js");
    CHECK(seen.at("images") == 0);
    for (const char* part : {".output", ".details", ".finding"})
      CHECK(contains(seen.at(part).get<std::string>(), markup));
    CHECK(contains(seen.at("h1").get<std::string>(), "<img src=y>.cu"));
  }
}

}  // namespace course::test
