// Usage: node run.mjs TACTUS OTHER SCRIPT
// Runs a script of the folder above on OTHER, in place of TACTUS.
process.argv.splice(2, 1);
await import(`../${process.argv.pop()}`);
