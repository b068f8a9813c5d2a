/** @import { ImportReport } from "../protocol.d.ts" */
import { ask } from "../api.js";
import { find, h } from "../dom.js";
import { chips } from "../words.js";

const MAX_BYTES = 8_000_000;
const HISTORY = /^(?!\._).*\.(txt|phhs?)$/i;
/** @type {["added" | "already_here" | "without_you" | "skipped" | "failed", string][]} */
const COUNTS = [
  ["added", "Added"],
  ["already_here", "Already here"],
  ["without_you", "Not yours, so replayed but not counted"],
  ["skipped", "Other games and cancelled hands"],
  ["failed", "Could not be read"],
];

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    return [
      await new Promise((found, failed) =>
        /** @type {FileSystemFileEntry} */ (entry).file(found, failed),
      ),
    ];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((found, failed) => reader.readEntries(found, failed));
    if (!some.length) return files;
    for (const each of some.filter((one) => one.isDirectory || HISTORY.test(one.name))) {
      files.push(...(await filesIn(each)));
    }
  }
}

/**
 * @param {File} file
 * @returns {Promise<Partial<ImportReport>>}
 */
async function send(file) {
  const failure = (/** @type {string} */ cause) => ({
    failed: 1,
    problems: [`${file.name}: ${cause}`],
  });
  if (file.size > MAX_BYTES) return failure("The file is over the limit of 8 MB.");
  // Paced to stay under the room's limit on requests.
  const pause = new Promise((done) => setTimeout(done, 70));
  const report = await ask(`/upload?name=${encodeURIComponent(file.name)}`, file).catch((error) =>
    failure(error.message),
  );
  await pause;
  return report;
}

/** @param {File[]} files */
async function upload(files) {
  /** @type {Partial<ImportReport>[]} */
  const reports = [];
  find("#drop").scrollIntoView({ block: "nearest" });
  for (const file of files) {
    find("#report").textContent =
      `Reading ${file.name} (${reports.length + 1} of ${files.length})…`;
    reports.push(await send(file));
  }
  const totals = COUNTS.flatMap(([key, label]) => {
    const total = reports.reduce((sum, report) => sum + (report[key] ?? 0), 0);
    return total || key === "added" ? [`${label}: ${chips(total)}.`] : [];
  });
  const problems = reports.flatMap((report) => report.problems ?? []).slice(0, 20);
  find("#report").replaceChildren(
    h("p", {}, totals.join(" ")),
    ...problems.map((text) => h("p", { class: "problem" }, text)),
  );
}

/** @param {() => void} then */
export function takeUploads(then) {
  const input = /** @type {HTMLInputElement} */ (find("#files"));
  input.addEventListener("change", async () => {
    await upload([...(input.files ?? [])]);
    input.value = "";
    then();
  });
  addEventListener("dragover", (event) => {
    event.preventDefault();
    find("#drop").classList.add("ready");
  });
  addEventListener("dragleave", () => find("#drop").classList.remove("ready"));
  addEventListener("drop", async (event) => {
    event.preventDefault();
    find("#drop").classList.remove("ready");
    const dropped = [...(event.dataTransfer?.items ?? [])].map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry ? filesIn(entry) : file ? [file] : [];
    });
    await upload((await Promise.all(dropped)).flat());
    then();
  });
}
