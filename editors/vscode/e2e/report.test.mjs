// The porting report, as a file in Chromium. `cargo xtask e2e report` sets the environment.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, before, it } from "node:test";
import { pathToFileURL } from "node:url";

import { eventually, launchBrowser } from "./editor.mjs";

const HIP = "#include <hip/hip_runtime.h>\n";
const MARKUP = "</script><!--<img src=x onerror=document.title=1>";

/** 20 files with 14 names and an include of NPP each, and two link flags: 302 places. */
const PROJECT = {
  ...Object.fromEntries(
    Array.from({ length: 20 }, (_, file) => {
      const calls = Array.from({ length: 14 }, (_, call) => `  nppiFilter${file}x${call}();\n`);
      return [`filters/part${file % 5}/f${file}.cpp`, `#include <npp.h>\nvoid f() {\n${calls.join("")}}\n`];
    }),
  ),
  "CMakeLists.txt": "project(p CUDA)\nadd_executable(p main.cu)\ntarget_link_libraries(p CUDA::nppif)\n",
  Makefile: "p: main.cu\n\tnvcc -o p main.cu -lnppc -lcublas\n",
  "main.cu": `${HIP}bool f(cudaDeviceProp p, void* v) {\n  cudaFree(v);\n  return p.major >= 7;\n}\n`,
  "<img src=y>/b.cu": `${HIP}void g() { cudaGraphicsVDPAURegisterVideoSurface(); } // ${MARKUP}\n`,
};

let browser, address;

/** Writes the report of a new project, and gives its address. */
function report(files, ...flags) {
  const root = fs.mkdtempSync(path.join(process.env.E2E_SCRATCH, "report-"));
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), text);
  }
  execFileSync(process.env.E2E_PROGRAM, ["report", "-o", "page.html", ...flags], {
    cwd: root,
    stdio: "ignore",
  });
  return pathToFileURL(path.join(root, "page.html")).href;
}

function test(name, run) {
  it(name, async () => {
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    page.setDefaultTimeout(120_000);
    await page.goto(address);
    await run(page);
    assert.deepEqual(errors, []);
    await page.close();
  });
}

const see = (page, selector, pattern) =>
  eventually(async () => assert.match(await page.locator(selector).innerText(), pattern));
const visiblePlaces = (page) => page.locator("#findings .place").filter({ visible: true }).count();
const link = (page, name) => page.getByRole("link", { name, exact: true });

before(async () => {
  address = report(PROJECT);
  browser = await launchBrowser();
});
after(() => browser?.close());

test("users' text stays text", async (page) => {
  await page.getByRole("searchbox").fill("VDPAU");
  const text = await page.locator("#findings").innerText();
  assert(text.includes(MARKUP) && text.includes("<img src=y>/b.cu:2:12"), text);
  assert.equal(await page.locator("img").count(), 0);
});

test("the lowest release is the same for every target and filter", async (page) => {
  const cases = [
    [`${HIP}cudaStream_t s;\n`, /release: 6\.0 or earlier\.\s*($|What)/],
    [
      `${HIP}cudaStream_t s;\nvoid f() { cudaGraphAddNode(0, 0, 0, 0, 0); }\n`,
      /release: 6\.2, .*hipGraphAddNode/,
    ],
    ["#include <cuda_fp4.h>\ncudaStream_t s;\n", /release: 7\.0, .*hip_fp4\.h/],
    [`${HIP}hipLaunchConfig_t config;\n`, /release: 7\.0, .*hipLaunchConfig_t/],
    [
      `${HIP}hipblasDatatype_t type;\n`,
      /6\.0 or earlier\. The highest is 6\.4: ROCm 7\.0 removed hipblasDatatype_t/,
    ],
    [`${HIP}hipblasDatatype_t type;\ncudaLaunchConfig_t config;\n`, /No one ROCm release has all/],
  ];
  for (const [text, verdict] of cases) {
    for (const target of ["6.0", "7.2"]) {
      await page.goto(`${report({ "a.cu": text }, "--rocm", target)}#search=cudaStream_t`);
      await see(page, "#lowest", verdict);
    }
  }
});

test("a library has its includes and link flags, and all its places are one click away", async (page) => {
  await link(page, "NPP").click();
  await see(page, "#showing", /^NPP: 302 places in 22 files/);
  assert.equal(await visiblePlaces(page), 302);

  await page.goBack();
  await link(page, "NPP by file").click();
  await see(page, "#findings", /Places by file/);
  assert.equal(await visiblePlaces(page), 302);
  assert.equal(await page.locator("#findings summary").count(), 22);
});

test("a view outlasts a reload, follows Back, and can be sent", async (page) => {
  const state = async (page) => ({
    controls: await page.locator("search :is(input, select)").evaluateAll((all) => all.map((it) => it.value)),
    text: await page.locator("main").innerText(),
  });
  const states = [await state(page)];
  const steps = [
    () => page.getByLabel("Library", { exact: true }).selectOption("NPP"),
    () => page.getByLabel("Outcome").selectOption("blocks"),
    () => link(page, "filters/part1/").click(),
    () => page.getByRole("searchbox").pressSequentially("f11.cpp"),
  ];
  for (const step of steps) {
    await step();
    states.push(await state(page));
  }
  await see(page, "#showing", /15 places in 1 file/);
  const receiver = await browser.newPage();
  await receiver.goto(page.url());
  assert.deepEqual(await state(receiver), states.pop());
  await receiver.close();

  await page.locator("#findings summary").first().click();
  const folded = await state(page);
  await page.reload();
  assert.deepEqual(await state(page), folded);
  await page.goto("about:blank");
  await page.goBack();
  await eventually(async () => assert.deepEqual(await state(page), folded));
  for (const earlier of states.reverse()) {
    await page.goBack();
    await eventually(async () => assert.deepEqual(await state(page), earlier));
  }
});

test("the search finds words in any order, rules, and a file with a line", async (page) => {
  const searches = {
    "compute capability": 1,
    "NPP f12.cpp": 15,
    "f12.cpp npp": 15,
    "main.cu:3": 1,
    "main.cu 4": 1,
    "main.cu line 4": 1,
    "/home/me/filters/part2/f12.cpp:5:3:": 1,
    "filters\\part2\\f12.cpp(5)": 1,
    '"no port of npp" makefile': 1,
  };
  for (const [search, places] of Object.entries(searches)) {
    await page.getByRole("searchbox").fill(search);
    assert.match(await page.locator("#showing").innerText(), new RegExp(`: ${places} places? in 1 file`));
    assert.equal(await visiblePlaces(page), places, search);
  }
  await page.getByRole("searchbox").fill("main.cu:99");
  await see(page, "#showing", /Nothing matches/);
});

test("narrow windows have bars, and nothing runs off the side", async (page) => {
  for (const width of [1400, 1050, 900, 600, 360]) {
    await page.setViewportSize({ width, height: 800 });
    const longestBars = await page
      .locator(".columns section")
      .evaluateAll((charts) =>
        charts.map((chart) => Math.max(...[...chart.querySelectorAll(".bar")].map((bar) => bar.clientWidth))),
      );
    assert(longestBars.length === 2 && longestBars.every((bar) => bar >= 50), `${longestBars} at ${width}`);
    assert(
      await page.locator("html").evaluate((html) => html.scrollWidth <= html.clientWidth),
      `at ${width}`,
    );
  }
});

test("paper has every finding, and the screen is as before", async (page) => {
  const [onScreen, pdf] = [await visiblePlaces(page), path.join(process.env.E2E_SCRATCH, "report.pdf")];
  await page.pdf({ path: pdf });
  const text = execFileSync("pdftotext", [pdf, "-"], { encoding: "utf8" });
  assert.equal(new Set(text.match(/f\d+\.cpp:\d+:\d+/g)).size, 300);
  assert.match(text, /hipFree/);
  await eventually(async () => assert.equal(await visiblePlaces(page), onScreen));
});

test("the keyboard's focus is always there, marked and uncovered", async (page) => {
  await page.setViewportSize({ width: 900, height: 500 });
  const assertFocusShows = async (step) => {
    const shows = await page.locator(":focus").evaluate(
      (focused) => {
        const { left, top, height } = focused.getClientRects()[0];
        const { ownerDocument } = focused;
        const isOnTop = focused.contains(
          ownerDocument.elementFromPoint(left + 4, top + Math.min(height / 2, 8)),
        );
        return isOnTop && ownerDocument.defaultView.getComputedStyle(focused).outlineStyle !== "none";
      },
      null,
      { timeout: 1 << 14 },
    );
    assert(shows, step);
  };
  for (const key of ["Tab", "Shift+Tab"]) {
    for (let press = 0; press < (key === "Tab" ? 30 : 29); press++) {
      await page.keyboard.press(key);
      await assertFocusShows(`${key} ${press}`);
    }
  }
  const controls = [
    page.getByRole("button", { name: "Show more" }).first(),
    link(page, "NPP"),
    link(page, "filters/part1/"),
    link(page, "up"),
    link(page, "Fold all"),
  ];
  for (const control of controls) {
    await control.press("Enter");
    await assertFocusShows(String(control));
  }
});

test("a folder with no CUDA is told from a converted one, and from an empty one", async (page) => {
  const cases = [
    [{ "a.cpp": "int main() {}\n" }, /No CUDA found/],
    [{ "a.cpp": `${HIP}hipStream_t s;\n` }, /Already converted.*Nothing is left/s],
    [{ "a.txt": "" }, /No source files/],
  ];
  for (const [files, notice] of cases) {
    await page.goto(report(files));
    await see(page, "#notices", notice);
    assert.equal(await page.locator(".columns, search").filter({ visible: true }).count(), 0);
  }
  await page.goto(report({ "a.cpp": `${HIP}void f() { cudaGraphicsVDPAURegisterVideoSurface(); }\n` }));
  await see(page, "#notices", /Already converted.*Left for a person: 1 place/s);
});
