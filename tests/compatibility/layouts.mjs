// Finds the parts of a file from its specification, with none of the code under test.

/** Each column is its field's number, storage and size. */
export function sectionsOf(saved) {
  const sections = [];
  for (let at = 16; at < saved.length - 16; at += sections.at(-1).bytes.length) {
    const bytes = saved.subarray(at, at + 24 + saved.readUInt32LE(at + 16));
    const places = Array.from({ length: saved.readUInt32LE(at + 4) }, (_, index) => at + 24 + 4 * index);
    const columns = places.map((place) => `${saved[place]} ${saved[place + 1]} ${saved.readUInt16LE(place + 2)}`);
    sections.push({ kind: saved.readUInt16LE(at), isDurable: saved[at + 2] === 1, count: saved.readUInt32LE(at + 8), columns, bytes });
  }
  return sections;
}

export function recordsOf(replay) {
  const records = [];
  for (let at = 8; at < replay.length; at = records.at(-1).end)
    records.push({ kind: String.fromCharCode(replay[at]), end: at + 12 + replay.readUInt32LE(at + 1) });
  return records;
}
