// Usage: node check.mjs TACTUS [PAGE...]
// Runs the manual: every block of every Markdown file, as declared.mjs says, and checks all that the pages refer to.
import { BY_LANGUAGE, DECLARED, IN_SENTENCES, WHOLE_PAGES } from "./declared.mjs";
import { parsePage } from "./pages.mjs";
import { PLANTED } from "./planted.mjs";
import { faultsOfOmission, faultsOfReferences } from "./references.mjs";
import { files, read } from "./repository.mjs";
import { isIsolated, runShell } from "./terminal.mjs";

const pages = files.filter((file) => file.endsWith(".md")).map((path) => parsePage(path, read(path)));
const chosen = process.argv.slice(3);

function declarationOf({ page, section, index }) {
  const declared = DECLARED[WHOLE_PAGES.includes(page) ? page : section];
  return Array.isArray(declared) ? declared[index] : declared;
}

/** Gives the page's faults, and adds to `outcomes` what became of each block. */
async function checkPage(page, findCheck, outcomes) {
  const faults = await Promise.all(page.blocks.map(async (block) => {
    const check = findCheck(block) ?? BY_LANGUAGE[block.language];
    if (!check) return [`${block.place}: this block of ${block.section} is not declared in tests/docs/manual/declared.mjs`];
    try {
      outcomes.push(await check(block));
      return [];
    } catch (error) {
      return [`${block.place}: ${error.message}`];
    }
  }));
  return [...faultsOfReferences(page, pages), ...faults.flat()];
}

async function checkSentence([path, start, shell]) {
  const span = pages.find((page) => page.path === path).spans.find(({ text }) => text.startsWith(start));
  if (!span) return [`${path} no longer has the command ${start}`];
  const options = { files: { SCENE: read("examples/scenes/goal.json") } };
  return runShell(shell.replace("$COMMAND", span.text), options).then(() => [], (error) => [`${span.place}: ${error.message}`]);
}

async function checkPlanted([text, check, expected]) {
  const faults = await checkPage(parsePage("docs/planted.md", text), () => check, []);
  return faults.some((fault) => expected.test(fault)) ? [] : [`this planted mistake was missed:\n${text}\n${faults.join("\n")}`];
}

function faultsOfDeclarations() {
  const sections = new Set(pages.flatMap(({ blocks }) => blocks.flatMap(({ page, section }) => [page, section])));
  return Object.keys(DECLARED).filter((section) => !sections.has(section)).map((section) => `${section} is declared, but has no block`);
}

const outcomes = [];
const work = pages.filter(({ path }) => chosen.length === 0 || chosen.includes(path)).map((page) => checkPage(page, declarationOf, outcomes));
if (chosen.length === 0) work.push(...IN_SENTENCES.map(checkSentence), ...PLANTED.map(checkPlanted), faultsOfOmission(pages), faultsOfDeclarations());
const faults = (await Promise.all(work)).flat();

for (const outcome of new Set(outcomes.sort())) console.log(`${outcomes.filter((other) => other === outcome).length} ${outcome}`);
if (!isIsolated) console.log("There are no network namespaces here, so the pages' ports were changed for free ones.");
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
