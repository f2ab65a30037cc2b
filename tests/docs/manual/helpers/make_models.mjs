// Leaves the files that docs/import.md imports. Each model is one closed octahedron.
import { writeFileSync } from "node:fs";
import { deflateSync, gzipSync } from "node:zlib";

const signs = [1, -1];
const triangles = signs.flatMap((x) => signs.flatMap((y) => signs.map((z) => {
  const corners = [[x, 0, 0], [0, y, 0], [0, 0, z]];
  return x * y * z > 0 ? corners : corners.reverse();
})));

function word(value, order = "LE") {
  const bytes = Buffer.alloc(4);
  bytes[`writeUInt32${order}`](value);
  return bytes;
}

function glb() {
  const positions = Buffer.from(new Float32Array(triangles.flat(2)).buffer);
  const text = JSON.stringify({
    asset: { version: "2.0" }, scene: 0, scenes: [{ nodes: [0] }], nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 24, type: "VEC3", min: [-1, -1, -1], max: [1, 1, 1] }],
    bufferViews: [{ buffer: 0, byteLength: positions.length }], buffers: [{ byteLength: positions.length }],
  });
  const json = Buffer.from(text.padEnd(Math.ceil(text.length / 4) * 4));
  const chunks = Buffer.concat([word(json.length), Buffer.from("JSON"), json, word(positions.length), Buffer.from("BIN\0"), positions]);
  return Buffer.concat([Buffer.from("glTF"), word(2), word(12 + chunks.length), chunks]);
}

function stlInMillimetres() {
  const vertices = (corners) => corners.map((corner) => `vertex ${corner.map((part) => 50 * part).join(" ")}\n`).join("");
  const facets = triangles.map((corners) => `facet normal 0 0 0\nouter loop\n${vertices(corners)}endloop\nendfacet\n`);
  return `solid mug\n${facets.join("")}endsolid mug\n`;
}

/** Two rows of two grey pixels. */
function png() {
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    const crc = gzipSync(body).subarray(-8, -4).reverse(); // gzip ends with the same CRC-32, and the length
    return Buffer.concat([word(data.length, "BE"), body, crc]);
  };
  const head = Buffer.concat([word(2, "BE"), word(2, "BE"), Buffer.from([8, 0, 0, 0, 0])]);
  const rows = deflateSync(Buffer.from([0, 0, 64, 0, 128, 255]));
  return Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), chunk("IHDR", head), chunk("IDAT", rows), chunk("IEND", Buffer.alloc(0))]);
}

writeFileSync("level.glb", glb());
writeFileSync("duck.glb", glb());
writeFileSync("mug.stl", stlInMillimetres());
writeFileSync("sheet.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
writeFileSync("hills.png", png());
