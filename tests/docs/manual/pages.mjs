// Reads a page of Markdown into the parts that can be checked.
import GithubSlugger from "github-slugger";
import MarkdownIt from "markdown-it";

const markdown = new MarkdownIt({ html: true });

/** A block's `section` is the page's path, with the anchor of the heading above it unless that is the title. */
export function parsePage(path, text) {
  const page = { path, text, anchors: new Set(), links: [], spans: [], blocks: [] };
  const slugger = new GithubSlugger();
  let section = path, line = 1, previous;
  for (const token of markdown.parse(text, {})) {
    if (token.map) line = token.map[0] + 1;
    const place = `${path}:${line}`;
    if (token.type === "fence" || token.type === "code_block") {
      const index = page.blocks.filter((block) => block.section === section).length;
      page.blocks.push({ page: path, place, section, index, language: token.info.split(" ")[0], text: token.content });
    }
    if (previous?.type === "heading_open") {
      const anchor = slugger.slug(token.children.map((child) => child.content).join(""));
      page.anchors.add(anchor);
      if (previous.tag !== "h1") section = `${path}#${anchor}`;
    }
    for (const child of token.children ?? []) {
      if (child.type === "code_inline") page.spans.push({ place, text: child.content });
      const target = child.attrGet("href") ?? child.attrGet("src");
      if (target !== null) page.links.push({ place, target: decodeURI(target) });
    }
    previous = token;
  }
  return page;
}
