// The scenes of examples/scenes, with the titles and lines of the table in its README.
import readme from "../../../../../examples/scenes/README.md?raw";

export interface Exhibit {
  name: string;
  title: string;
  about: string;
  url: string;
}

const URLS = import.meta.glob<string>("../../../../../examples/scenes/*.json", { query: "?url", import: "default", eager: true });
const ROWS = [...readme.matchAll(/^\| \[(.+?)\]\((.+?)\.json\) \| (.+?) \|$/gm)];

function rank(name: string): number {
  const row = ROWS.findIndex((cells) => cells[2] === name);
  return row < 0 ? ROWS.length : row;
}

/** In the table's order. A scene that it does not list comes last, under its file's name. */
export const GALLERY: readonly Exhibit[] = Object.entries(URLS)
  .map(([path, url]) => {
    const name = path.slice(path.lastIndexOf("/") + 1, -".json".length);
    const row = ROWS[rank(name)];
    return { name, url, title: row?.[1] ?? name.replaceAll("_", " "), about: row?.[3]?.replaceAll("`", "") ?? "" };
  })
  .sort((one, other) => rank(one.name) - rank(other.name));
